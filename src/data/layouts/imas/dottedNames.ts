/**
 * OMAS writes netCDF with one variable at the root for each path, and dots between its levels. An
 * array's members are numbered, as in `time_slice.0.time`, or stacked under `:`, and one name may
 * have both. A path with `:` for every array is a source, whichever way the file has them.
 */
import type { Container } from '../../containers/container.ts';
import { perObject } from '../../memo.ts';
import { gatherStrided, stridesOf } from '../../slabs.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import type { SourceArray } from '../../sources/sourceArray.ts';
import { stackedSource } from '../../sources/stack.ts';
import type { Encoding } from './encoding.ts';

/** An empty member leaves no name. An array that skips more numbers than this is not stacked. */
const MAX_ABSENT_MEMBERS = 1000;

/** Lists the numbers that follow each array's path, such as `/equilibrium.time_slice`. */
const numbersByArray = perObject((container: Container) => {
  const numbers = new Map<string, Set<number>>();
  for (const name of container.children('/')) {
    for (const { index, 1: digits } of name.matchAll(/\.(\d+)(?=\.)/g)) {
      const array = `/${name.slice(0, index)}`;
      numbers.set(array, (numbers.get(array) ?? new Set<number>()).add(Number(digits)));
    }
  }
  return numbers;
});

/** Finds the first `:` that the file has numbers for, and the axis that it stands for. */
function firstNumbered(path: string, container: Container) {
  const colons = [...path.matchAll(/\.:(?=\.)/g)].map(({ index }) => index);
  for (const [axis, at] of colons.entries()) {
    const numbers = numbersByArray(container).get(path.slice(0, at));
    if (!numbers) continue;
    const length = [...numbers].reduce((most, number) => Math.max(most, number)) + 1;
    if (length > numbers.size + MAX_ABSENT_MEMBERS) return undefined;
    const members = Array.from({ length }, (_, i) =>
      numbers.has(i) ? `${path.slice(0, at)}.${i}${path.slice(at + 2)}` : undefined,
    );
    return { axis, members };
  }
  return undefined;
}

function withFirstAxisAt(source: SourceArray, axis: number): SourceArray {
  if (axis === 0 || axis >= source.shape.length) return source;
  const moved = <T>([first, ...rest]: T[]): T[] => rest.toSpliced(axis, 0, first);
  const asStored = (list: number[]): number[] => [list[axis], ...list.toSpliced(axis, 1)];
  return {
    ...source,
    shape: moved(source.shape),
    dimensions: () => moved(source.dimensions()),
    read({ start, count }) {
      const values = source.read({ start: asStored(start), count: asStored(count) });
      return gatherStrided(values, 0, count, moved(stridesOf(asStored(count))));
    },
  };
}

function stack(path: string, file: OpenFile): SourceArray | undefined {
  const { axis = 0, members = [] } = firstNumbered(path, file.container) ?? {};
  const stacked = stackedSource(
    path,
    members.map((member) => (member ? file.find(member) : undefined)),
  );
  return stacked && withFirstAxisAt(stacked, axis);
}

export const dottedNames: Encoding = {
  mapAxes: ['r', 'z'],
  pathOf: (path) => `/${path.replaceAll('[]', '/:').replaceAll('/', '.')}`,
  membersOf: (path, container) => firstNumbered(path, container)?.members ?? [],
  stack,
};
