/** Changes the editor's cells in place, so that the cursor and a running cell are not disturbed. */
import type { ISharedCell, YCellType } from '@jupyter/ydoc';
import { isCodeCellModel, type ICellModel } from '@jupyterlab/cells';
import type { Notebook } from '@jupyterlab/notebook';
import { sameCell, sourceOf, type Cell } from '../../model/notebook/content.ts';
import { editsBetween, wordsOf } from '../../model/notebook/mergeText.ts';
import type { Snapshots } from './snapshots.ts';

const isRunning = (model: ICellModel): boolean =>
  isCodeCellModel(model) && model.executionState === 'running';

/**
 * Chooses the cells that stay while the others move around them. JupyterLab moves a cell by making
 * it anew, so the active cell and the running cells are the first to stay.
 */
function stayingCells(notebook: Notebook, wanted: Cell[]): Set<string> {
  const places = new Map(wanted.map(({ id }, place) => [id, place]));
  const priority = (model: ICellModel): number =>
    model === notebook.activeCell?.model ? 2 : Number(isRunning(model));
  const candidates = Array.from(notebook.model!.cells, (model, from) => ({
    model,
    from,
    to: places.get(model.id) ?? -1,
  }))
    .filter(({ model, to }) => wanted[to]?.cell_type === model.type)
    .toSorted((a, b) => priority(b.model) - priority(a.model));

  const staying: typeof candidates = [];
  for (const cell of candidates) {
    const keepsOrder = staying.every(({ from, to }) => from < cell.from === to < cell.to);
    if (keepsOrder) staying.push(cell);
  }
  return new Set(staying.map(({ model }) => model.id));
}

function changeSource(shared: ISharedCell, source: string): void {
  const words = wordsOf(shared.getSource());
  const offsets = [0];
  for (const word of words) offsets.push(offsets.at(-1)! + word.length);
  for (const { start, end, pieces } of editsBetween(words, wordsOf(source)).toReversed()) {
    shared.updateSource(offsets[start], offsets[end], pieces.join(''));
  }
}

function changeCell(model: ICellModel, shown: Cell, wanted: Cell): void {
  const shared = model.sharedModel as YCellType;
  // Undo must not take back someone else's work, so these changes are not recorded for it.
  shared.transact(() => changeSource(shared, sourceOf(wanted)), false);
  if (sameCell({ ...shown, source: '' }, { ...wanted, source: '' }) || isRunning(model)) return;
  model.trusted = false;
  for (const key of Object.keys(shown.metadata!)) shared.deleteMetadata(key);
  shared.setMetadata(wanted.metadata as never);
  if (shared.cell_type === 'code') {
    shared.setOutputs(wanted.outputs as never);
    shared.setExecutionCount(wanted.execution_count ?? null);
  } else shared.setAttachments(wanted.attachments as never);
}

export function showInPlace(notebook: Notebook, snapshots: Snapshots, wanted: Cell[]): void {
  const { sharedModel, cells: models } = notebook.model!;
  const shown = new Map(snapshots.cells().map((cell) => [cell.id, cell]));
  const staying = stayingCells(notebook, wanted);
  const { activeCell, mode } = notebook;
  const activeId = activeCell?.model.id;
  const cursor = activeCell?.editor?.getCursorPosition();

  for (let index = sharedModel.cells.length - 1; index >= 0; index--) {
    if (!staying.has(sharedModel.cells[index].id)) sharedModel.deleteCell(index);
  }
  wanted.forEach((cell, index) => {
    if (!staying.has(cell.id)) sharedModel.insertCell(index, cell as never);
    else if (sameCell(shown.get(cell.id)!, cell)) return;
    else changeCell(models.get(index), shown.get(cell.id)!, cell);
    snapshots.set(sharedModel.cells[index], cell);
  });
  // Undoing a move or a deletion from before these changes could bring a cell back twice.
  if (staying.size < Math.max(shown.size, wanted.length)) sharedModel.clearUndoHistory();

  // The active cell is made anew only when someone has changed its type.
  const place = wanted.findIndex(({ id }) => id === activeId);
  if (place < 0) return;
  notebook.activeCellIndex = place;
  if (staying.has(activeId!) || mode !== 'edit' || !document.hasFocus()) return;
  const remade = notebook.activeCell!;
  void remade.ready.then(() => {
    notebook.mode = 'edit';
    remade.editor?.focus();
    if (cursor && cursor.line < remade.editor!.lineCount) remade.editor!.setCursorPosition(cursor);
  });
}
