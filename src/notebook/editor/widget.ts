import { EditorView } from '@codemirror/view';
import {
  CodeMirrorEditorFactory,
  CodeMirrorMimeTypeService,
  EditorExtensionRegistry,
  EditorLanguageRegistry,
  EditorThemeRegistry,
  ybinding,
} from '@jupyterlab/codemirror';
import { Notebook, StaticNotebook } from '@jupyterlab/notebook';
import { createRenderers } from './renderers.ts';

const MARKDOWN = 'text/x-ipythongfm';

function createLanguages(): EditorLanguageRegistry {
  const languages = new EditorLanguageRegistry();
  for (const language of EditorLanguageRegistry.getDefaultLanguages()) {
    if (language.name === 'Python') languages.addLanguage(language);
    if (language.name === 'Markdown') languages.addLanguage({ ...language, mime: MARKDOWN });
  }
  return languages;
}

function createExtensions(): EditorExtensionRegistry {
  const themes = new EditorThemeRegistry();
  for (const theme of EditorThemeRegistry.getDefaultThemes()) themes.addTheme(theme);
  const extensions = new EditorExtensionRegistry();
  for (const extension of EditorExtensionRegistry.getDefaultExtensions({ themes })) {
    extensions.addExtension(extension);
  }
  extensions.addExtension({
    name: 'shared-model-binding',
    factory({ model }) {
      const { ysource, undoManager } = model.sharedModel as never;
      return EditorExtensionRegistry.createImmutableExtension(
        ybinding({ ytext: ysource, undoManager }),
      );
    },
  });
  extensions.addExtension({
    name: 'label',
    factory: () =>
      EditorExtensionRegistry.createImmutableExtension(
        EditorView.contentAttributes.of({ 'aria-label': 'Cell source' }),
      ),
  });
  return extensions;
}

/** Creates JupyterLab's notebook widget, without the application around it. */
export function createNotebookWidget(): Notebook {
  const languages = createLanguages();
  const editors = new CodeMirrorEditorFactory({ languages, extensions: createExtensions() });
  const mimeTypeService = new CodeMirrorMimeTypeService(languages);
  mimeTypeService.getMimeTypeByLanguage = () => 'text/x-python';

  const notebook = new Notebook({
    rendermime: createRenderers(),
    mimeTypeService,
    contentFactory: new Notebook.ContentFactory({ editorFactory: editors.newInlineEditor }),
    notebookConfig: { ...StaticNotebook.defaultNotebookConfig, windowingMode: 'none' },
  });
  // With this attribute, the cells' editors leave Shift+Enter and the like to the run commands.
  notebook.node.dataset.jpCodeRunner = 'true';
  // In ARIA, a feed may hold only articles, which JupyterLab's cells are not.
  notebook.node.querySelector('[role=feed]')?.setAttribute('role', 'group');
  return notebook;
}
