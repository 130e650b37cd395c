import {
  Completer,
  CompleterModel,
  CompletionHandler,
  ProviderReconciliator,
  type ICompletionProvider,
} from '@jupyterlab/completer';
import type { Notebook } from '@jupyterlab/notebook';
import type { CommandRegistry } from '@lumino/commands';
import { Widget } from '@lumino/widgets';
import type { Kernel } from '../kernel/kernel.ts';

const TIMEOUT_MS = 2000;

/** Tab completes names and attributes from the running Python. */
export function addCompletion(notebook: Notebook, kernel: Kernel, commands: CommandRegistry): void {
  const provider: ICompletionProvider = {
    identifier: 'python',
    isApplicable: async () => true,
    async fetch({ text, offset }) {
      const word = /[\p{L}\p{N}_.]*$/u.exec(text.slice(0, offset))![0];
      const names = await kernel.complete(word);
      const start = offset - word.length + word.lastIndexOf('.') + 1;
      return { start, end: offset, items: names.map((label) => ({ label })) };
    },
  };
  const completer = new Completer({ model: new CompleterModel() });
  const reconciliator = new ProviderReconciliator({
    context: { widget: notebook },
    providers: [provider],
    timeout: TIMEOUT_MS,
  });
  const handler = new CompletionHandler({ completer, reconciliator });
  completer.hide();
  Widget.attach(completer, document.body);

  notebook.activeCellChanged.connect(async (_, cell) => {
    await cell?.ready;
    if (cell === notebook.activeCell)
      handler.editor = cell?.model.type === 'code' ? cell.editor : null;
  });
  const bind = (key: string, selector: string, execute: () => void): void => {
    commands.addCommand(`completer:${key}`, { execute });
    commands.addKeyBinding({ command: `completer:${key}`, keys: [key], selector });
  };
  bind(
    'Tab',
    '.jp-mod-completer-enabled:not(.jp-mod-at-line-beginning):not(.jp-mod-completer-active)',
    () => handler.invoke(),
  );
  bind('Enter', '.jp-mod-completer-active', () => completer.selectActive());
}
