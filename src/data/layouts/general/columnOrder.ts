/** A table may have several columns of times or radii. Each serves the columns beside it. */
import { posix } from 'node:path';
import { conversion } from '../../../model/units/convert.ts';
import { ascends, writtenLength } from '../../graphs/order.ts';
import { kindOfSource } from '../../mapping/coordinates.ts';
import { meaningsOf, wordsOf } from '../../mapping/names.ts';
import type { CoordinateKind } from '../../mapping/vocabulary.ts';
import { memoised, perObject } from '../../memo.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { sizeOf, type SourceArray } from '../../sources/sourceArray.ts';
import { columnsInOrder } from '../../sources/tables.ts';
import { isVector, readVector } from '../../sources/vectors.ts';

/** `t_ip`, `t2` and `time.1` are times, but `T_wall` and `cpu_time` are not the discharge's. */
const TIME_NAME = /^t(?![a-z])|(?<![a-z])[Tt]ime|TIME|[a-z]Time/;
export const OTHER_TIME_WORD = /^(cpu|wall|run|elapsed|solver)$/i;

function isOfKind(file: OpenFile, column: SourceArray, kinds: string[]): boolean {
  const name = posix.basename(column.path);
  const stem = wordsOf(name)
    .join(' ')
    .replace(/(?<=\D)\d+$/, '');
  // A capital T is more often a temperature.
  if (stem.trim() === 'T' && kinds.includes('time'))
    return conversion(column.unit()?.text ?? '', 's') !== undefined;
  const meanings = [name, stem].map(meaningsOf).find(({ length }) => length > 0);
  if (meanings) return meanings.some(({ meaning }) => kinds.includes(meaning));
  if (!kinds.includes('time')) return kinds.includes(kindOfSource(file, column) ?? '');
  if (!TIME_NAME.test(name) || wordsOf(name).some((word) => OTHER_TIME_WORD.test(word))) {
    return false;
  }
  const first = readVector(column, 0, Math.min(sizeOf(column), 4096));
  const written = first.subarray(0, writtenLength(first));
  return ascends(written) && written[0] < written.at(-1)!;
}

/** Returns the places of a table's columns of some kinds. Neighbours form one run. */
const runsOf = perObject((file: OpenFile) =>
  memoised((request: string): number[][] => {
    const [table, kinds] = JSON.parse(request) as [string, string[]];
    const runs: number[][] = [];
    columnsInOrder(file.container, table).forEach((name, place) => {
      const column = file.usable(posix.join(table, name));
      if (!column || !isVector(column) || !isOfKind(file, column, kinds)) return;
      if (runs.at(-1)?.at(-1) === place - 1) runs.at(-1)!.push(place);
      else runs.push([place]);
    });
    return runs;
  }),
);

/** Returns the columns that may be the coordinate of `source`, if its table has several sets. */
export function coordinatesBeside(
  file: OpenFile,
  source: SourceArray,
  kinds: CoordinateKind[],
): SourceArray[] {
  const table = posix.dirname(source.path);
  const runs = runsOf(file)(JSON.stringify([table, kinds]));
  if (runs.length < 2) return [];
  const names = columnsInOrder(file.container, table);
  const place = names.indexOf(posix.basename(source.path));
  const comesAfter = runs[0][0] > 0 && runs.at(-1)!.at(-1) === names.length - 1;
  const run = comesAfter
    ? runs.find(([first]) => first > place)
    : runs.findLast(([first]) => first < place);
  return (run ?? []).map((at) => file.source(posix.join(table, names[at])));
}
