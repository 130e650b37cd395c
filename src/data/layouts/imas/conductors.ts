/** Computes the outlines of coils and passive loops, from the geometry of their elements. */
import { MAX_VALUES_PER_REPLY } from '../../limits.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { readAll, sizeOf, sourceInMemory, type SourceArray } from '../../sources/sourceArray.ts';
import { CONDUCTORS } from './dictionary.ts';
import type { Encoding } from './encoding.ts';

type Point = [r: number, z: number];

/** Returns one part of an element's geometry, or no values if the element lacks it. */
type Reader = (part: string, conductor: number, element: number) => number[];

export const outlinePath = (structure: string, part: 'r' | 'z'): string =>
  `/${structure.split('/')[0]} outlines/${part}`;

function corners(read: (part: string) => number[]): Point[] {
  const [r, z, width, height] = ['r', 'z', 'width', 'height'].map(
    (part) => read(`rectangle/${part}`)[0],
  );
  if (Number.isFinite(r + z + width + height)) {
    return [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([u, v]) => [r + (u * width) / 2, z + (v * height) / 2]);
  }
  // An oblique element is a parallelogram from a corner, with α measured from the R axis and β from Z.
  const [r0, z0, a, b, alpha, beta] = [
    'r',
    'z',
    'length_alpha',
    'length_beta',
    'alpha',
    'beta',
  ].map((part) => read(`oblique/${part}`)[0]);
  if (Number.isFinite(r0 + z0 + a + b + alpha + beta)) {
    return [
      [0, 0],
      [a, 0],
      [a, b],
      [0, b],
    ].map(([u, v]) => [
      r0 + u * Math.cos(alpha) - v * Math.sin(beta),
      z0 + u * Math.sin(alpha) + v * Math.cos(beta),
    ]);
  }
  const heights = read('outline/z');
  return read('outline/r')
    .map((radius, i): Point => [radius, heights[i]])
    .filter(([u, v]) => Number.isFinite(u + v));
}

export function deriveOutline(
  path: string,
  file: OpenFile,
  encoding: Encoding,
): SourceArray | undefined {
  const part = path.endsWith('r') ? 'r' : 'z';
  const structure = Object.values(CONDUCTORS).find((known) => outlinePath(known, part) === path);
  if (!structure) return undefined;
  const arrays = new Map<string, { shape: number[]; values: Float64Array }>();
  const geometries = {
    rectangle: 'r z width height',
    oblique: 'r z length_alpha length_beta alpha beta',
    outline: 'r z',
  };
  for (const name of Object.entries(geometries).flatMap(([geometry, parts]) =>
    parts.split(' ').map((own) => `${geometry}/${own}`),
  )) {
    const source = file.usable(encoding.pathOf(`${structure}/element[]/geometry/${name}`, file));
    if (source && sizeOf(source) <= MAX_VALUES_PER_REPLY / 16)
      arrays.set(name, { shape: source.shape, values: readAll(source) });
  }
  const read: Reader = (name, conductor, element) => {
    const { shape: [, elements = 0, points = 1] = [], values } = arrays.get(name) ?? {};
    const at = (conductor * elements + element) * points;
    return values && element < elements ? [...values.subarray(at, at + points)] : [];
  };
  const longest = (axis: number): number =>
    Math.max(0, ...[...arrays.values()].map(({ shape }) => shape[axis] ?? 0));
  const values: number[] = [];
  for (let conductor = 0; conductor < longest(0); conductor++) {
    for (let element = 0; element < longest(1); element++) {
      const outline = corners((name) => read(name, conductor, element)).map(
        (point) => point[part === 'r' ? 0 : 1],
      );
      if (outline.length > 0) values.push(...outline, outline[0], NaN);
    }
  }
  return values.length > 0
    ? sourceInMemory(path, Float64Array.from(values), [values.length], 'm')
    : undefined;
}
