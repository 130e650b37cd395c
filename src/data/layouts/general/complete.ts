/** Gives a graph's values their coordinates and error bars. */
import { posix } from 'node:path';
import type { Coordinate } from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import type { Dimension } from '../../containers/container.ts';
import { attempt, DataError } from '../../errors.ts';
import { coordinatesOf, type SignalItem } from '../../mapping/apiItems.ts';
import { isMachineOutline } from '../../mapping/axes.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import type { SourceArray } from '../../sources/sourceArray.ts';
import { isGenericName } from '../../sources/statedUnit.ts';
import type { NameIndex } from './indexByName.ts';
import { asLongTable } from './longTables.ts';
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

const nameOfAxis = ({ scale, label }: Dimension): string | undefined => scale ?? label;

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
  const proposal = (chosen: FoundCoordinate[], doubt?: string): Proposal => ({
    graph: graph.key,
    items: [...chosen.map(({ item }) => item), ...values],
    doubt: chosen.find((entry) => entry.doubt)?.doubt ?? doubt,
  });
  const space = coordinatesOf(graph)
    .filter((variable) => variable !== 'time')
    .flatMap(find);
  const time = isMachineOutline(graph) ? [] : find('time');
  const found = [...time, ...space];
  const coordinates = found.map(({ item }) => item);
  const table = attempt(() => asLongTable(file, index, graph, values, coordinates));
  // Damage is reported when the proposal is checked.
  const { items, doubt: mixed } = table instanceof DataError ? {} : table;
  if (items) return [{ ...proposal(found, mixed), items }];
  if (time.length === 0) return [proposal(space, mixed)];

  const [{ item }] = time;
  const isVector = !item.ramp && file.source(item.source).shape.some((length) => length > 1);
  // An axis that the time runs along too is a table's count of rows, and says nothing.
  const timeAxes = item.ramp ? [] : file.source(item.source).dimensions().map(nameOfAxis);
  const isLabelled = source
    .dimensions()
    .map(nameOfAxis)
    .some((name) => name && !timeAxes.includes(name));
  const doubt =
    isVector && !isLabelled
      ? `${source.path} has the length of ${item.source}, so it may be a time trace.`
      : undefined;
  return [proposal(found, mixed), proposal(space, doubt)];
}
