import '@fontsource-variable/inter/wght.css';
import '@jupyterlab/notebook/style/index.js';
import '@jupyterlab/completer/style/index.js';
import dark from '@jupyterlab/theme-dark-extension/style/theme.css?inline';
import light from '@jupyterlab/theme-light-extension/style/theme.css?inline';
import './editor.css';

const sheet = document.head.appendChild(document.createElement('style'));

export function setColourScheme(scheme: 'light' | 'dark'): void {
  sheet.textContent = { light, dark }[scheme];
  document.documentElement.dataset.scheme = scheme;
  document.documentElement.style.colorScheme = scheme;
}
