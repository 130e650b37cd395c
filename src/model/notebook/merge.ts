import { sourceOf, unusedId, type Cell } from './content.ts';

export function sameText(a: Cell, b: Cell): boolean {
  return a.cell_type === b.cell_type && sourceOf(a) === sourceOf(b);
}

const byId = (cells: Cell[]): Map<string, Cell> => new Map(cells.map((cell) => [cell.id, cell]));

/** The versions of one cell that survive. An edit outranks a deletion, and new text new outputs. */
function survivors(base?: Cell, mine?: Cell, theirs?: Cell): Cell[] {
  const edited = (cell: Cell): boolean => !base || !sameText(base, cell);
  if (!mine || !theirs) return [mine, theirs].flatMap((cell) => (cell && edited(cell) ? cell : []));
  if (sameText(mine, theirs))
    return [JSON.stringify(mine) === JSON.stringify(base) ? theirs : mine];
  return [mine, theirs].filter(edited);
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

/**
 * Joins two lists of cells that both grew from `base`, and loses no text of either: a cell that
 * both edited is kept twice, with theirs below mine.
 */
export function mergeCells(base: Cell[], mine: Cell[], theirs: Cell[]): Cell[] {
  const [inBase, inMine, inTheirs] = [base, mine, theirs].map(byId);
  const [myIds, theirIds] = [[...inMine.keys()], [...inTheirs.keys()]];
  const baseOrder = [...inBase.keys()].filter((id) => inMine.has(id));
  const iMoved = myIds.filter((id) => inBase.has(id)).some((id, index) => id !== baseOrder[index]);
  const order = iMoved ? interleave(myIds, theirIds) : interleave(theirIds, myIds);

  const taken = new Set([...order, ...inBase.keys()]);
  return order.flatMap((id) =>
    survivors(inBase.get(id), inMine.get(id), inTheirs.get(id)).map((cell, index) =>
      index === 0 ? cell : { ...cell, id: unusedId(id, taken) },
    ),
  );
}
