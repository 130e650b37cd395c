/** Computes the outlines of coils, passive loops and walls, as one curve with NaN between its pieces. */
import { MAX_VALUES_PER_REPLY } from '../../limits.ts';
import { memoised } from '../../memo.ts';
import { product } from '../../slabs.ts';
import { sourceInMemory, type SourceArray } from '../../sources/sourceArray.ts';
import { valuesOf, type DataEntry } from './dataEntry.ts';
import { ELEMENT_SHAPES, pointsOf, type Point } from './elementShapes.ts';

const MAX_PIECES = 2 ** 18;

/** Reads the nodes below some arrays of structures, one member at a time. */
function membersAt(entry: DataEntry, structure: string, nodes: string[]) {
  const depth = structure.split('[]').length - 1;
  const arrayAt = memoised((node: string) => {
    const source = entry.stored(`${structure}/${node}`);
    const values = valuesOf(source);
    return source && values && source.shape.length >= depth ? { ...source, values } : undefined;
  });
  const counts = Array.from({ length: depth }, (_, axis) =>
    Math.max(0, ...nodes.map((node) => arrayAt(node)?.shape[axis] ?? 0)),
  );
  const indices = (product(counts) > MAX_PIECES ? [0] : counts).reduce<number[][]>(
    (outer, length) => outer.flatMap((index) => Array.from({ length }, (_, i) => [...index, i])),
    [[]],
  );
  return indices.map((index) => ({
    index,
    /** Returns no values if this member lacks the node. */
    read(node: string): number[] {
      const { shape, values } = arrayAt(node) ?? {};
      if (!shape || !values || index.some((i, axis) => i >= shape[axis])) return [];
      const size = product(shape.slice(depth));
      const at = index.reduce((sum, i, axis) => sum * shape[axis] + i, 0) * size;
      return [...values.subarray(at, at + size)];
    },
  }));
}

function closed(points: Point[]): Point[] {
  const [first] = points;
  return !first || first.join() === points.at(-1)?.join() ? points : [...points, first];
}

function curveOf(pieces: Iterable<Point[]>, part: string): SourceArray | undefined {
  const values: number[] = [];
  for (const piece of pieces) {
    for (const [r, z] of piece) values.push(part === 'r' ? r : z);
    if (piece.length > 0) values.push(NaN);
    if (values.length > MAX_VALUES_PER_REPLY / 2) return undefined;
  }
  if (values.length === 0) return undefined;
  return sourceInMemory('', Float64Array.from(values), [values.length], 'm');
}

function* elementsOf(entry: DataEntry, conductors: string): Iterable<Point[]> {
  const nodes = ELEMENT_SHAPES.map(({ name, parts }) => `${name}/${parts[0]}`);
  for (const element of membersAt(entry, `${conductors}/element[]/geometry`, nodes)) {
    const stated = ELEMENT_SHAPES[element.read('geometry_type')[0] - 1];
    // Many files leave the type out, and then the shape that is filled in is meant.
    for (const shape of [...(stated ? [stated] : []), ...ELEMENT_SHAPES]) {
      const points = shape.corners(
        shape.parts.map((part) => element.read(`${shape.name}/${part}`)),
      );
      if (points.length === 0 || !points.every(([r, z]) => Number.isFinite(r + z))) continue;
      yield closed(points);
      break;
    }
  }
}

/** Returns the R or the Z of the outlines of all the elements of `pf_active/coil[]`, or the like. */
export const conductorOutlines = (
  entry: DataEntry,
  conductors: string,
  part: string,
): SourceArray | undefined => curveOf(elementsOf(entry, conductors), part);

/** Each row gives an array of structures, an outline in it, and the flag that closes that outline. */
const WALL_OUTLINES: Record<string, [structure: string, outline: string, flag: string][]> = {
  limiter: [['limiter/unit[]', 'outline', 'closed']],
  vessel: [
    ['vessel/unit[]/annular', 'outline_inner', 'outline_inner/closed'],
    ['vessel/unit[]/annular', 'outline_outer', 'outline_outer/closed'],
    ['vessel/unit[]/annular', 'centreline', 'centreline/closed'],
    ['vessel/unit[]/element[]', 'outline', 'outline/closed'],
  ],
};

/**
 * Returns the R or the Z of the `limiter` or the `vessel`, from the first description that has it.
 * Version 3 marks a closed outline with a flag, whereas version 4 repeats its first point.
 */
export function wallOutlines(
  entry: DataEntry,
  wall: string,
  part: string,
): SourceArray | undefined {
  const pieces = WALL_OUTLINES[wall].flatMap(([structure, outline, flag]) =>
    membersAt(entry, `wall/description_2d[]/${structure}`, [`${outline}/r`]).flatMap((member) => {
      const points = pointsOf(member.read(`${outline}/r`), member.read(`${outline}/z`));
      const isClosed = member.read(flag)[0] === 1;
      const [description] = member.index;
      return points.length > 0 ? { description, points: isClosed ? closed(points) : points } : [];
    }),
  );
  const first = pieces.reduce((least, { description }) => Math.min(least, description), Infinity);
  return curveOf(
    pieces.filter(({ description }) => description === first).map(({ points }) => points),
    part,
  );
}
