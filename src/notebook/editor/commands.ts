import { NotebookActions as Actions, type Notebook } from '@jupyterlab/notebook';
import { CommandRegistry } from '@lumino/commands';
import type { EditorCommand } from '../../model/notebook/editorProtocol.ts';
import type { Kernel } from '../kernel/kernel.ts';

const ANYWHERE = 'body';
const ON_CELL = '.jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) :focus';
const IN_EDITOR = '.jp-Notebook.jp-mod-editMode';

/**
 * A command's action, with the same keys as in JupyterLab. Commas separate the keys of a sequence.
 */
type Command = [action: (notebook: Notebook) => unknown, keys?: string, where?: string];

export function createCommands(
  notebook: Notebook,
  kernel: Kernel,
  save: () => void,
): CommandRegistry {
  const toolbarCommands: Record<EditorCommand, Command> = {
    run: [Actions.runAndAdvance, 'Shift Enter', ANYWHERE],
    runAll: [Actions.runAll],
    restart: [() => kernel.restart(), '0,0'],
    insertBelow: [Actions.insertBelow, 'B'],
    delete: [Actions.deleteCells, 'D,D'],
    undo: [Actions.undo, 'Z'],
    moveUp: [Actions.moveUp, 'Ctrl Shift ArrowUp'],
    moveDown: [Actions.moveDown, 'Ctrl Shift ArrowDown'],
    clearOutputs: [Actions.clearAllOutputs],
    'to:code': [() => Actions.changeCellType(notebook, 'code'), 'Y'],
    'to:markdown': [() => Actions.changeCellType(notebook, 'markdown'), 'M'],
    'to:raw': [() => Actions.changeCellType(notebook, 'raw'), 'R'],
  };
  const keyboardCommands: Record<string, Command> = {
    save: [save, 'Accel S', ANYWHERE],
    runInPlace: [Actions.run, 'Accel Enter', ANYWHERE],
    runAndInsert: [Actions.runAndInsert, 'Alt Enter', ANYWHERE],
    edit: [() => (notebook.mode = 'edit'), 'Enter'],
    stopEditing: [() => (notebook.mode = 'command'), 'Escape', IN_EDITOR],
    split: [Actions.splitCell, 'Ctrl Shift -', IN_EDITOR],
    undoTyping: [() => notebook.activeCell?.editor?.undo(), 'Accel Z', IN_EDITOR],
    redoTyping: [() => notebook.activeCell?.editor?.redo(), 'Accel Shift Z', IN_EDITOR],
    selectAbove: [Actions.selectAbove, 'ArrowUp'],
    selectBelow: [Actions.selectBelow, 'ArrowDown'],
    extendAbove: [Actions.extendSelectionAbove, 'Shift ArrowUp'],
    extendBelow: [Actions.extendSelectionBelow, 'Shift ArrowDown'],
    insertAbove: [Actions.insertAbove, 'A'],
    copy: [Actions.copy, 'C'],
    cut: [Actions.cut, 'X'],
    paste: [Actions.paste, 'V'],
    merge: [Actions.mergeCells, 'Shift M'],
    redo: [Actions.redo, 'Shift Z'],
  };

  const commands = new CommandRegistry();
  for (const [command, definition] of Object.entries({ ...toolbarCommands, ...keyboardCommands })) {
    const [action, keys, selector = ON_CELL] = definition;
    commands.addCommand(command, { execute: () => action(notebook) });
    if (keys) commands.addKeyBinding({ command, keys: keys.split(','), selector });
  }
  document.addEventListener('keydown', (event) => commands.processKeydownEvent(event), true);
  return commands;
}
