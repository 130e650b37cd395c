/** The HDF5 backend pads each array to its longest member, and keeps the true lengths beside it. */
import { lazy } from '../../memo.ts';
import { forEachRow, stridesOf } from '../../slabs.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { readAll, sizeOf, type SourceArray } from '../../sources/sourceArray.ts';

const MAX_LENGTHS = 2 ** 22;

/** The true lengths of an array along some axes, for each member of the arrays of structures above it. */
interface Lengths {
  /** The shape of the arrays of structures. */
  members: number[];
  /** The axis that each of a member's lengths bounds. */
  axes: number[];
  values: Float64Array;
}

function lengthsAt(file: OpenFile, path: string, leading: number, source: SourceArray): Lengths[] {
  const stored = file.usable(path);
  if (!stored || stored.shape.length !== leading + 1 || sizeOf(stored) > MAX_LENGTHS) return [];
  const rank = stored.shape[leading];
  if (leading + rank > source.shape.length) return [];
  const values = readAll(stored);
  // Lengths are in the Dictionary's order, which reverses the stored axes. Some writers do not reverse.
  const reversed = Array.from({ length: rank }, (_, i) => leading + rank - 1 - i);
  const fits = !values.some((length, i) => length > source.shape[reversed[i % rank]]);
  return [
    { members: stored.shape.slice(0, -1), axes: fits ? reversed : reversed.toReversed(), values },
  ];
}

export function withoutPadding(source: SourceArray, file: OpenFile): SourceArray {
  const { path, shape } = source;
  const arrayEnds = [...path.matchAll(/\[\]/g)].map(({ index }) => index + 2);
  if (arrayEnds.length === 0 || path.endsWith('_SHAPE')) return source;
  const bounds = lazy(() => [
    ...arrayEnds.flatMap((end, depth) =>
      lengthsAt(file, `${path.slice(0, end)}&AOS_SHAPE`, depth, source),
    ),
    ...lengthsAt(file, `${path}_SHAPE`, arrayEnds.length, source),
  ]);

  return {
    ...source,
    read({ start, count }) {
      const values = source.read({ start, count });
      const strides = stridesOf(count);
      const rowLength = count.at(-1) ?? 1;
      const lastAxis = shape.length - 1;
      for (const { members, axes, values: lengths } of bounds()) {
        const memberStrides = stridesOf([...members, axes.length]);
        forEachRow(count, strides, (at) => {
          const index = start.map(
            (from, axis) => from + (Math.floor(at / strides[axis]) % count[axis]),
          );
          const isListed = members.every((length, axis) => index[axis] < length);
          const first = members.reduce(
            (sum, _, axis) => sum + index[axis] * memberStrides[axis],
            0,
          );
          axes.forEach((axis, i) => {
            const left = (isListed ? lengths[first + i] || 0 : 0) - index[axis];
            const kept = axis === lastAxis ? Math.max(0, left) : left > 0 ? rowLength : 0;
            values.fill(NaN, at + kept, at + rowLength);
          });
        });
      }
      return values;
    },
  };
}
