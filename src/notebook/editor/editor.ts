import { NotebookActions, NotebookModel, setCellExecutor } from '@jupyterlab/notebook';
import { Widget } from '@lumino/widgets';
import { sourceOf, type Cell } from '../../model/notebook/content.ts';
import type { Editor, FrameEvent } from '../../model/notebook/frame.ts';
import { mergeCells } from '../../model/notebook/merge.ts';
import { Kernel } from '../kernel/kernel.ts';
import { createCommands } from './commands.ts';
import { addCompletion } from './completion.ts';
import { cellExecutor } from './execution.ts';
import { setColourScheme } from './theme.ts';
import { createNotebookWidget } from './widget.ts';

const BLANK: Cell = { id: 'first', cell_type: 'code', source: '' };

/** A file can claim that its outputs are trusted. None is, here or in a copy that is downloaded. */
function untrusted(cell: Cell): Cell {
  const { trusted: _trusted, ...metadata } = cell.metadata ?? {};
  return { ...cell, source: sourceOf(cell), metadata };
}

export function createEditor(tell: (event: FrameEvent) => void): Editor {
  const kernel = new Kernel((state) => tell({ event: 'kernel', state }));
  const notebook = createNotebookWidget();
  const commands = createCommands(notebook, kernel, () => tell({ event: 'save' }));
  setCellExecutor(cellExecutor(kernel));
  addCompletion(notebook, kernel, commands);
  Widget.attach(notebook, document.body);
  addEventListener('resize', () => notebook.update());
  addEventListener('blur', () => tell({ event: 'blur' }));
  notebook.modelContentChanged.connect(() => tell({ event: 'changed' }));
  notebook.activeCellChanged.connect((_, cell) => {
    if (cell) tell({ event: 'cell', type: cell.model.type as Cell['cell_type'] });
  });

  const cells = (): Cell[] =>
    notebook.model!.sharedModel.cells.map((cell) =>
      untrusted({ ...(cell.toJSON() as Omit<Cell, 'id'>), id: cell.id }),
    );

  return {
    cells,
    setColourScheme,
    setAccess: (access) => kernel.setAccess(access),
    perform(command) {
      void commands.execute(command);
      void NotebookActions.focusActiveCell(notebook);
    },
    open(given) {
      const [previous, model] = [notebook.model, new NotebookModel()];

      model.sharedModel.insertCells(
        0,
        (given.length > 0 ? given : [BLANK]).map(untrusted) as never,
      );
      model.sharedModel.clearUndoHistory();
      notebook.model = model;
      previous?.dispose();
      kernel.restart();
      return cells();
    },
    adopt(sent, merged) {
      const { sharedModel } = notebook.model!;
      const shown = cells();
      const wanted = mergeCells(sent, shown, merged);
      const textOf = (cell?: Cell): string => JSON.stringify(cell && untrusted(cell));
      // Cells that stay are left alone, so that the cursor and a running cell keep their place.
      const places = new Map(wanted.map((cell, index) => [textOf(cell), index]));
      const staying = new Set<number>();
      let last = -1;
      for (const cell of shown) {
        const place = places.get(textOf(cell)) ?? -1;
        if (place > last) staying.add((last = place));
        else sharedModel.deleteCell(staying.size);
      }
      wanted.forEach((cell, index) => {
        if (!staying.has(index)) sharedModel.insertCell(index, untrusted(cell) as never);
      });
      // Undo must not take back someone else's work.
      sharedModel.clearUndoHistory();
    },
  };
}
