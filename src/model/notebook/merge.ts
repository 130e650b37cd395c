import { sameCell, sameText, sourceOf, type Cell } from './content.ts';
import { mergeText } from './mergeText.ts';

export interface MergedCells {
  cells: Cell[];
  /** The ids of the cells in which a line is kept twice, because both changed it. */
  clashes: string[];
}

const byId = (cells: Cell[]): Map<string, Cell> => new Map(cells.map((cell) => [cell.id, cell]));

/** The version whose type, outputs and metadata are kept. A new type outranks new text, and new text new outputs. */
function leadingVersion(base: Cell, mine: Cell, theirs: Cell): Cell {
  if (mine.cell_type !== theirs.cell_type) return mine.cell_type === base.cell_type ? theirs : mine;
  const iEdited = !sameText(base, mine);
  if (iEdited !== !sameText(base, theirs)) return iEdited ? mine : theirs;
  return sameCell({ ...mine, source: base.source }, base) ? theirs : mine;
}

/** The order of `leading`, with each other id placed after the one that it follows in `other`. */
function interleave(leading: string[], other: string[]): string[] {
  const order = [...leading];
  let position = 0;
  for (const id of other) {
    const found = order.indexOf(id);
    if (found < 0) order.splice(position++, 0, id);
    else position = found + 1;
  }
  return order;
}

/** Joins two lists of cells that both grew from `base`, and loses no text that either wrote. */
export function mergeCells(base: Cell[], mine: Cell[], theirs: Cell[]): MergedCells {
  const [inBase, inMine, inTheirs] = [base, mine, theirs].map(byId);
  const myIds = [...inMine.keys()];
  const theirIds = [...inTheirs.keys()];
  const baseOrder = [...inBase.keys()].filter((id) => inMine.has(id));
  const iMoved = myIds.filter((id) => inBase.has(id)).some((id, index) => id !== baseOrder[index]);
  const order = iMoved ? interleave(myIds, theirIds) : interleave(theirIds, myIds);

  const merged: MergedCells = { cells: [], clashes: [] };
  for (const id of order) {
    const [before, myCell, theirCell] = [inBase, inMine, inTheirs].map((cells) => cells.get(id));
    if (!myCell || !theirCell) {
      // An edit outranks a deletion.
      const cell = (myCell ?? theirCell)!;
      if (!before || !sameText(before, cell)) merged.cells.push(cell);
      continue;
    }
    const origin = before ?? { ...theirCell, source: '' };
    const leading = leadingVersion(origin, myCell, theirCell);
    const { text, hasClash } = mergeText(sourceOf(origin), sourceOf(myCell), sourceOf(theirCell));
    merged.cells.push(text === sourceOf(leading) ? leading : { ...leading, source: text });
    if (hasClash) merged.clashes.push(id);
  }
  return merged;
}
