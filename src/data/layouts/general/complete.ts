/** Gives a graph's values their coordinates and error bars. */
import { posix } from 'node:path';
import type { Coordinate } from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { coordinatesOf, type SignalItem } from '../../mapping/apiItems.ts';
import { isMachineOutline } from '../../mapping/axes.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import type { SourceArray } from '../../sources/sourceArray.ts';
import { isGenericName } from '../../sources/statedUnit.ts';
import type { NameIndex } from './indexByName.ts';
import { findCoordinate, type FoundCoordinate } from './neighbours.ts';

const ERROR_WORDS = ['error_upper', 'error', 'err', 'errors', 'uncertainty', 'sigma'];

/** Finds error bars such as `te_err` beside `te`, or `error` beside `value`. */
export function errorBarsOf(file: OpenFile, source: SourceArray): SignalItem[] {
  const paths = ERROR_WORDS.map((word) => `${source.path}_${word}`);
  if (isGenericName(posix.basename(source.path))) {
    paths.push(...ERROR_WORDS.map((word) => posix.join(posix.dirname(source.path), word)));
  }
  const fits = (path: string): boolean => file.usable(path)?.shape.join() === source.shape.join();
  const above = paths.find(fits);
  const below = `${source.path}_error_lower`;
  if (!above) return [];
  const lower: SignalItem[] = fits(below) ? [{ variable: 'errorBelow', source: below }] : [];
  return [{ variable: 'errorAbove', source: above }, ...lower];
}

/** Proposes to draw `values` first against time, and then as a single frame. */
export function withCoordinates(
  file: OpenFile,
  index: NameIndex,
  graph: GraphTemplate,
  values: SignalItem[],
  taken: string[] = [],
): Proposal[] {
  const source = file.source(values[0].source);
  const find = (variable: Coordinate): FoundCoordinate[] => {
    const found = findCoordinate(file, index, source, variable, taken);
    return found ? [found] : [];
  };
  const proposal = (found: FoundCoordinate[], doubt?: string): Proposal => ({
    graph: graph.key,
    items: [...found.map(({ item }) => item), ...values],
    doubt: found.find((entry) => entry.doubt)?.doubt ?? doubt,
  });
  const space = coordinatesOf(graph)
    .filter((variable) => variable !== 'time')
    .flatMap(find);
  const time = isMachineOutline(graph) ? [] : find('time');
  if (time.length === 0) return [proposal(space)];

  const [{ item }] = time;
  const isVector = !item.ramp && file.source(item.source).shape.some((length) => length > 1);
  const isLabelled = source.dimensions().some(({ scale, label }) => scale ?? label);
  const doubt =
    isVector && !isLabelled
      ? `${source.path} has the length of ${item.source}, so it may be a time trace.`
      : undefined;
  return [proposal([...time, ...space]), proposal(space, doubt)];
}
