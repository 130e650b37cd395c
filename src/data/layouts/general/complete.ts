/** Gives a graph's values their coordinates and error bars. */
import { posix } from 'node:path';
import type { DraftItem } from '../../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { isOutline } from '../../mapping/axes.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import type { SourceArray } from '../../sources/sourceArray.ts';
import { isGenericName } from '../../sources/statedUnit.ts';
import type { NameIndex } from './indexByName.ts';
import { findCoordinate, type CoordinateVariable, type Found } from './neighbours.ts';

const errorWords = ['error_upper', 'error', 'err', 'errors', 'uncertainty', 'sigma'];

/** `te_err` beside `te`, or `error` beside `value`. */
export function errorBarsOf(file: OpenFile, source: SourceArray): DraftItem[] {
  const paths = errorWords.map((word) => `${source.path}_${word}`);
  if (isGenericName(posix.basename(source.path))) {
    paths.push(...errorWords.map((word) => posix.join(posix.dirname(source.path), word)));
  }
  const fits = (path: string): boolean => file.usable(path)?.shape.join() === source.shape.join();
  const [above, below] = [paths.find(fits), `${source.path}_error_lower`];
  if (!above) return [];
  const lower: DraftItem[] = fits(below)
    ? [{ variable: 'y_err', source: below, side: 'below' }]
    : [];
  return [{ variable: 'y_err', source: above }, ...lower];
}

/** The ways to draw `values`: against time, and then as a single frame. */
export function withCoordinates(
  file: OpenFile,
  index: NameIndex,
  graph: GraphTemplate,
  values: DraftItem[],
  taken: string[] = [],
): Proposal[] {
  const source = file.source(values[0].source as string);
  const find = (variable: CoordinateVariable): Found[] => {
    const found = findCoordinate(file, index, source, variable, taken);
    return found ? [found] : [];
  };
  const proposal = (found: Found[], doubt?: string): Proposal => ({
    graph: graph.key,
    items: [...found.map(({ item }) => item), ...values],
    doubt: found.find((entry) => entry.doubt)?.doubt ?? doubt,
  });
  const space = graph.variables
    .filter(({ variable }) => variable.startsWith('extra'))
    .flatMap(({ variable }) => find(variable as CoordinateVariable));
  const time = isOutline(graph) ? [] : find('x');
  if (time.length === 0) return [proposal(space)];

  const [{ item }] = time;
  const isVector =
    !item.ramp && file.source(item.source as string).shape.some((length) => length > 1);
  const isLabelled = source.dimensions().some(({ scale, label }) => scale ?? label);
  const doubt =
    isVector && !isLabelled
      ? `${source.path} has the length of ${item.source}, so it may be a time trace.`
      : undefined;
  return [proposal([...time, ...space]), proposal(space, doubt)];
}
