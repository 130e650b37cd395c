/**
 * Pastes cells from a spreadsheet into a step table. Each function throws an error whose message is
 * for the user.
 */
import { MAX_STEPS } from '../../../model/simulation/limits.ts';
import { readColumn, readGrid, type Grid } from '../input/cellText.ts';
import { inStepOrder, type DraftStep } from '../input/draft.ts';
import type { Block, Column } from './blocks.ts';
import { rowsOf, withCells } from './stepEdits.ts';

export interface Table {
  steps: readonly DraftStep[];
  block: Block;
  /** The columns on show. */
  columns: readonly Column[];
  circuits: number;
}

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export function withPastedColumn(
  { steps, block, circuits }: Table,
  column: Column,
  text: string,
): DraftStep[] {
  const values = readColumn(text);
  const rows = rowsOf(steps, block);
  if (values.length !== rows.length) {
    throw new Error(
      `Pasted array length (${values.length}) does not match the existing steps length (${rows.length}) for ${block.name}`,
    );
  }
  return withCells(steps, rows, column, values, circuits);
}

/**
 * Writes a grid into the table. `rows` has an ascending index into the table's steps for each row
 * of `grid`.
 */
function withGrid(table: Table, rows: number[], firstColumn: number, grid: Grid): DraftStep[] {
  const width = grid[0].length;
  const columns = table.columns.slice(firstColumn, firstColumn + width);
  if (columns.length < width) {
    throw new Error(
      `The pasted cells have ${counted(width, 'column')} of values, and the table has ${columns.length} from here on. If the first holds step numbers, paste into the Step column.`,
    );
  }
  return columns.reduce(
    (steps, column, i) =>
      withCells(
        steps,
        rows,
        column,
        grid.map((row) => row[i]),
        table.circuits,
      ),
    [...table.steps],
  );
}

/** One column fills its whole column. A row or a block fills the cells to the right of and below this one. */
export function withPastedCells(
  table: Table,
  row: number,
  column: number,
  text: string,
): DraftStep[] {
  if (!text.includes('\t')) return withPastedColumn(table, table.columns[column], text);
  const grid = readGrid(text);
  const rows = rowsOf(table.steps, table.block).slice(row, row + grid.length);
  if (rows.length < grid.length) {
    throw new Error(
      `The pasted cells have ${counted(grid.length, 'row')}, and the table has ${rows.length} from here on. To add steps, paste them with their numbers into the Step column.`,
    );
  }
  return withGrid(table, rows, column, grid);
}

function stepNumbersOf(grid: Grid): number[] {
  const numbers = new Set<number>();
  for (const [row, [number]] of grid.entries()) {
    if (number === null || !Number.isInteger(number) || number < 0 || number > MAX_STEPS)
      throw new Error(
        `Row ${row + 1} must begin with a step number, a whole number from 0 to ${MAX_STEPS}.`,
      );
    if (numbers.has(number)) throw new Error(`Step ${number} is pasted twice.`);
    numbers.add(number);
  }
  return [...numbers];
}

/**
 * Pastes rows whose first column holds step numbers. Steps that the table lacks are added, and its
 * others stay.
 */
export function withPastedSteps(table: Table, text: string): DraftStep[] {
  const grid = readGrid(text);
  if (grid[0].length < 2 || table.columns[0]?.isList)
    throw new Error('Paste step numbers together with a column of single values for each.');
  const pasted = new Set<unknown>(stepNumbersOf(grid));
  const known = new Set(table.steps.map(({ step }) => step));
  const added = [...pasted].filter((step) => !known.has(step)).map((step) => ({ step }));
  const steps = inStepOrder([...table.steps, ...added]);
  const places = new Map(steps.map(({ step }, place) => [step, place]));
  const ordered = grid.toSorted(([a], [b]) => a! - b!);
  return withGrid(
    { ...table, steps },
    ordered.map(([number]) => places.get(number)!),
    0,
    ordered.map((row) => row.slice(1)),
  );
}
