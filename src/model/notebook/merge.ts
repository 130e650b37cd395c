import { sameCell, sameText, sourceOf, type Cell } from './content.ts';
import { mergeText } from './mergeText.ts';

export interface MergedCells {
  cells: Cell[];
  /** The ids of the cells in which a line is kept twice, because both sides changed it. */
  conflicts: string[];
}

const byId = (cells: Cell[]): Map<string, Cell> => new Map(cells.map((cell) => [cell.id, cell]));

/**
 * Picks the version of a cell whose type, outputs and metadata are kept. A changed type wins over
 * changed text, and changed text wins over changed outputs.
 */
function preferredVersion(base: Cell, mine: Cell, theirs: Cell): Cell {
  if (mine.cell_type !== theirs.cell_type) return mine.cell_type === base.cell_type ? theirs : mine;
  const iEdited = !sameText(base, mine);
  if (iEdited !== !sameText(base, theirs)) return iEdited ? mine : theirs;
  return sameCell({ ...mine, source: base.source }, base) ? theirs : mine;
}

/**
 * Keeps the order of `preferred`, and puts each other id after the one that it follows in `other`.
 */
function interleave(preferred: string[], other: string[]): string[] {
  const order = [...preferred];
  let position = 0;
  for (const id of other) {
    const found = order.indexOf(id);
    if (found < 0) order.splice(position++, 0, id);
    else position = found + 1;
  }
  return order;
}

/**
 * Merges two lists of cells that both started as `base`, and loses no text that either side wrote.
 */
export function mergeCells(base: Cell[], mine: Cell[], theirs: Cell[]): MergedCells {
  const inBase = byId(base);
  const inMine = byId(mine);
  const inTheirs = byId(theirs);
  const myIds = [...inMine.keys()];
  const theirIds = [...inTheirs.keys()];
  const baseOrder = [...inBase.keys()].filter((id) => inMine.has(id));
  const iMoved = myIds.filter((id) => inBase.has(id)).some((id, index) => id !== baseOrder[index]);
  const order = iMoved ? interleave(myIds, theirIds) : interleave(theirIds, myIds);

  const merged: MergedCells = { cells: [], conflicts: [] };
  for (const id of order) {
    const before = inBase.get(id);
    const myCell = inMine.get(id);
    const theirCell = inTheirs.get(id);
    if (!myCell || !theirCell) {
      // A cell that one side deleted is kept if the other side edited it.
      const cell = (myCell ?? theirCell)!;
      if (!before || !sameText(before, cell)) merged.cells.push(cell);
      continue;
    }
    const origin = before ?? { ...theirCell, source: '' };
    const preferred = preferredVersion(origin, myCell, theirCell);
    const { text, hasConflict } = mergeText(
      sourceOf(origin),
      sourceOf(myCell),
      sourceOf(theirCell),
    );
    merged.cells.push(text === sourceOf(preferred) ? preferred : { ...preferred, source: text });
    if (hasConflict) merged.conflicts.push(id);
  }
  return merged;
}
