import { MathJaxTexFont } from '@mathjax/mathjax-tex-font/js/svg.js';
import { browserAdaptor } from '@mathjax/src/js/adaptors/browserAdaptor.js';
import { RegisterHTMLHandler } from '@mathjax/src/js/handlers/html.js';
import { TeX } from '@mathjax/src/js/input/tex.js';
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js';
import '@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js';
import '@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js';
import { mathjax } from '@mathjax/src/js/mathjax.js';
import { SVG } from '@mathjax/src/js/output/svg.js';

RegisterHTMLHandler(browserAdaptor());
const page = mathjax.document(document, {
  InputJax: new TeX({
    packages: ['base', 'ams', 'boldsymbol', 'newcommand'],
    inlineMath: { '[+]': [['$', '$']] },
  }),
  OutputJax: new SVG({ fontData: MathJaxTexFont }),
});

export function typeset(element: HTMLElement): void {
  page.options.elements = [element];
  page.clear().render();
  for (const { math, typesetRoot } of page.math) {
    for (const image of typesetRoot.querySelectorAll('[role=img]')) image.ariaLabel = math;
  }
}
