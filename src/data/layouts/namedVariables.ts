/** Builds the proposals of a code that keeps its variables at the root of a file, under fixed names. */
import type { Container } from '../containers/container.ts';
import type { SignalItem } from '../mapping/apiItems.ts';
import type { OpenFile, Proposal } from '../sources/openFile.ts';
import { readAll, sourceInMemory, type SourceArray } from '../sources/sourceArray.ts';

/** A table gives the names of each graph's variable, with the best first and spaces between them. */
export type NameTable = Record<string, string>;

export const hasVariables = (container: Container, names: string): boolean =>
  names.split(' ').every((name) => container.entry(`/${name}`)?.kind === 'dataset');

/** Yields those variables of a table that the file has, each with its graph. */
export function* variablesIn(file: OpenFile, table: NameTable): Iterable<[string, SourceArray]> {
  for (const [graph, names] of Object.entries(table)) {
    for (const name of names.split(' ')) {
      const source = file.usable(`/${name}`);
      if (source) yield [graph, source];
    }
  }
}

/** Proposes to draw each variable of a table against the same coordinates. */
export function* proposeEach(
  file: OpenFile,
  table: NameTable,
  coordinates: SignalItem[] = [],
): Iterable<Proposal> {
  if (!coordinates.every(({ source }) => file.usable(source))) return;
  for (const [graph, { path }] of variablesIn(file, table)) {
    yield { graph, items: [{ variable: 'value', source: path }, ...coordinates] };
  }
}

/** Proposes a curve or a point, if the file has both its R and its Z. */
export function proposePositions(
  file: OpenFile,
  graph: string,
  { name, r, z, axes }: { name: string; r: string; z: string; axes?: SignalItem['axes'] },
  time: SignalItem[] = [],
): Proposal[] {
  const items: SignalItem[] = [
    { variable: 'r', source: r, axes, series_names: [name] },
    { variable: 'z', source: z, axes },
    ...time,
  ];
  return items.every(({ source }) => file.usable(source)) ? [{ graph, items }] : [];
}

/** No code has this many flux surfaces, so a longer vector is not read into memory. */
const MAX_SURFACES = 100_000;

/** Computes a dimensionless profile from another, for a layout's `derive`. */
export function derivedProfile(
  path: string,
  from: SourceArray | undefined,
  compute: (value: number, index: number, values: Float64Array) => number,
): SourceArray | undefined {
  if (from?.shape.length !== 1 || from.shape[0] > MAX_SURFACES) return undefined;
  return sourceInMemory(path, readAll(from).map(compute), from.shape, '1');
}
