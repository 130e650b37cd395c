import { NotebookActions, NotebookModel, setCellExecutor } from '@jupyterlab/notebook';
import { Widget } from '@lumino/widgets';
import type { Cell } from '../../model/notebook/content.ts';
import type { Editor, EditorEvent } from '../../model/notebook/editorProtocol.ts';
import { mergeCells } from '../../model/notebook/merge.ts';
import { Kernel } from '../kernel/kernel.ts';
import { showInPlace } from './showInPlace.ts';
import { createCommands } from './commands.ts';
import { addCompletion } from './completion.ts';
import { cellExecutor } from './execution.ts';
import { Snapshots } from './snapshots.ts';
import { setColourScheme } from './theme.ts';
import { createNotebookWidget } from './widget.ts';

/** For this long after a keystroke, a cell is kept even if someone else has deleted it. */
const TYPING_MS = 10_000;

export function createEditor(emit: (event: EditorEvent) => void): Editor {
  const kernel = new Kernel((state) => emit({ event: 'kernel', state }));
  const notebook = createNotebookWidget();
  const commands = createCommands(notebook, kernel, () => emit({ event: 'save' }));
  setCellExecutor(cellExecutor(kernel));
  addCompletion(notebook, kernel, commands);
  Widget.attach(notebook, document.body);
  addEventListener('resize', () => notebook.update());
  addEventListener('blur', () => emit({ event: 'blur' }));
  notebook.activeCellChanged.connect((_, cell) => {
    if (cell) emit({ event: 'cell', type: cell.model.type as Cell['cell_type'] });
  });

  const snapshots = new Snapshots(notebook, (cells) => emit({ event: 'changed', cells }));
  let typing = { id: '', time: 0 };
  notebook.node.addEventListener('input', () => {
    typing = { id: notebook.activeCell?.model.id ?? '', time: Date.now() };
  });

  function isBeingTypedIn(id: string): boolean {
    const isEditing = notebook.mode === 'edit' && notebook.activeCell?.model.id === id;
    return isEditing && typing.id === id && Date.now() - typing.time < TYPING_MS;
  }

  return {
    setColourScheme,
    setAccess: (access) => kernel.setAccess(access),
    perform(command) {
      void commands.execute(command);
      void NotebookActions.focusActiveCell(notebook);
    },
    open(cells) {
      const previous = notebook.model;
      const model = new NotebookModel();
      const added = model.sharedModel.insertCells(0, cells as never);
      model.sharedModel.clearUndoHistory();
      notebook.model = model;
      added.forEach((shared, index) => snapshots.set(shared, cells[index]));
      previous?.dispose();
      kernel.restart();
      snapshots.report();
    },
    merge(base, theirs) {
      const theirIds = new Set(theirs.map(({ id }) => id));
      // A cell that the base lacks counts as newly added, and so is kept.
      const common = base.filter(({ id }) => theirIds.has(id) || !isBeingTypedIn(id));
      const { cells, conflicts } = mergeCells(common, snapshots.cells(), theirs);
      showInPlace(notebook, snapshots, cells);
      snapshots.report();
      return conflicts.map((conflict) => cells.findIndex(({ id }) => id === conflict) + 1);
    },
  };
}
