import type { Reading } from '../components/fields/useEntry.ts';

const MAX_ROWS = 1000;

/** Reads `0, 2, 5-8` as rows of an axis of this length. An empty text means all of them. */
export function readRows(text: string, length: number): Reading<number[] | undefined> {
  const parts = text
    .replaceAll(/\s*[-–]\s*/g, '-')
    .split(/[\s,;]+/)
    .filter(Boolean);
  const rows = new Set<number>();
  for (const part of parts) {
    // A colon is refused, because 0:2 ends at row 1 in Python and at row 2 in MATLAB.
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    if (!from || Number(to) < Number(from)) return { fault: 'List rows as in 0, 2, 5-8' };
    if (Number(to) >= length) return { fault: `The rows run from 0 to ${length - 1}` };
    for (let row = Number(from); row <= Number(to) && rows.size <= MAX_ROWS; row++) rows.add(row);
  }
  if (rows.size > MAX_ROWS) return { fault: `At most ${MAX_ROWS} rows` };
  return { value: rows.size > 0 ? [...rows] : undefined };
}

/** Writes three or more rows that follow each other as a range. */
export function rowsText(rows: number[] = []): string {
  const runs: number[][] = [];
  for (const row of rows) {
    if (runs.at(-1)?.at(-1) === row - 1) runs.at(-1)!.push(row);
    else runs.push([row]);
  }
  return runs
    .flatMap((run) => (run.length > 2 ? `${run[0]}-${run.at(-1)}` : run.map(String)))
    .join(', ');
}
