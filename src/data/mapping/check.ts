/** Turns a draft into a mapping that is known to fit its file, or says why it cannot. */
import { apiVariable, mainVariable } from '../../model/graphs/apiNames.ts';
import { isCustom } from '../../model/graphs/catalogue.ts';
import {
  isGeometry,
  isMap,
  kindOf,
  variablesOf,
  type GraphVariable,
} from '../../model/graphs/kinds.ts';
import type { DraftItem, MappingItem, StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { DataError, invalidMapping } from '../errors.ts';
import { valuesPerFrame } from '../graphs/frames.ts';
import { openMapping, type Signal } from '../graphs/signals.ts';
import { checkLongTraces } from '../graphs/traces.ts';
import {
  formatCount,
  MAX_FRAMES,
  MAX_SERIES,
  MAX_TRACE_SAMPLES,
  MAX_VALUES_PER_FRAME,
  MAX_VALUES_PER_REPLY,
} from '../limits.ts';
import type { OpenFile } from '../sources/openFile.ts';
import {
  axesFromApi,
  axesToApi,
  isCoordinate,
  mainPart,
  partName,
  type SignalPart,
} from './apiItems.ts';
import { bestArrangements } from './axes.ts';
import { completeItems } from './items.ts';
import { narrowByEvidence, type KnownMappings } from './orientation.ts';
import { itemsBySignal, type ByPart } from './signalItems.ts';

export interface CheckedMapping {
  mapping: StoredMapping;
  /** What the user should look at before trusting the mapping. */
  doubt?: string;
}

function checkVariables(graph: GraphTemplate, items: MappingItem[]): void {
  const kind = kindOf(graph);
  const count = (variable: GraphVariable): number =>
    items.filter((item) => item.variable === apiVariable(kind, variable)).length;
  for (const variable of variablesOf(kind)) {
    const isOptional = variable === 'time' || (isCustom(graph) && isCoordinate(graph, variable));
    if (count(variable) === 0 && !isOptional)
      throw invalidMapping(`Choose a source for ${partName(graph, variable)}.`);
  }
  if (kind.hasFrames && count('time') > 1)
    throw invalidMapping(
      `All signals of this graph must have one source for ${partName(graph, 'time')}.`,
    );
  if (isMap(kind) && count('value') > 1) throw invalidMapping('A map has only one signal.');
}

function checkLimit(what: string, count: number, limit: number): void {
  if (count <= limit) return;
  throw new DataError(
    'too_large',
    `This graph would have ${formatCount(count)} ${what}; the limit is ${formatCount(limit)}.`,
  );
}

function checkRows(file: OpenFile, graph: GraphTemplate, items: MappingItem[]): void {
  let total = 0;
  for (const { source, axes = [], rows } of items.filter(
    ({ variable }) => variable === mainVariable(kindOf(graph)),
  )) {
    const length = isGeometry(kindOf(graph))
      ? 1
      : (file.source(source).shape[axes.indexOf('series')] ?? 1);
    const missing = rows?.find((row) => row >= length);
    if (missing !== undefined)
      throw invalidMapping(
        `${source} has ${length} rows, from 0 to ${length - 1}, so it has no row ${missing}.`,
      );
    if (rows?.length === 0) throw invalidMapping(`Choose at least one row of ${source}.`);
    total += rows?.length ?? length;
  }
  checkLimit('series', total, MAX_SERIES);
}

function checkSizes(graph: GraphTemplate, signals: Signal[]): void {
  const times = Math.max(...signals.map(({ main }) => main.length('time') ?? 1));
  const kind = kindOf(graph);
  if (!kind.hasFrames) return checkLimit('samples', times, MAX_TRACE_SAMPLES);
  checkLimit('frames', times, MAX_FRAMES);
  checkLimit(
    'values in one frame',
    valuesPerFrame(graph, signals),
    isMap(kind) ? MAX_VALUES_PER_FRAME : MAX_VALUES_PER_REPLY,
  );
  if (isMap(kind)) checkLimit('slices', signals[0].main.length('radial') ?? 1, MAX_FRAMES);
}

/** Gives each item of one signal its axes, and returns any doubt about them. */
function arrange(
  file: OpenFile,
  graph: GraphTemplate,
  parts: ByPart<MappingItem>,
  knownMappings: KnownMappings,
): string | undefined {
  const entries = Object.entries(parts) as [SignalPart, MappingItem][];
  const sources = entries.map(([part, { source, ramp, axes }]) => [
    part,
    { source, ramp, axes: axes && axesFromApi(axes) },
  ]);
  const arrangements = bestArrangements(file, graph, Object.fromEntries(sources));
  const candidates = arrangements.map(({ axes }) =>
    entries.map(([part, item]) => ({ ...item, axes: axesToApi(axes[part] ?? []) })),
  );
  const left =
    candidates.length > 1 ? narrowByEvidence(file, graph, candidates, knownMappings) : candidates;
  // Items that several signals share keep these axes, which the next signal must then fit.
  entries.forEach(([, item], i) => (item.axes = left[0][i].axes));
  const { source } = parts[mainPart(graph)] as MappingItem;
  if (left.length > 1)
    return `The file does not say which axis of ${source} is which. Check the picture, and swap the axes if it is wrong.`;
  const isContradicted =
    arrangements[candidates.findIndex((items) => items === left[0])].contradicted;
  return isContradicted ? `The file labels the axes of ${source} otherwise.` : undefined;
}

export function checkMapping(
  file: OpenFile,
  graph: GraphTemplate,
  draft: DraftItem[],
  knownMappings: KnownMappings,
): CheckedMapping {
  const items = completeItems(file, graph, draft);
  checkVariables(graph, items);
  const doubts = itemsBySignal(graph, items).map((parts) =>
    arrange(file, graph, parts, knownMappings),
  );
  for (const { source } of items) {
    const doubt = file.source(source).doubt();
    if (doubt) doubts.push(`${source} may not hold physical values: ${doubt}.`);
  }
  checkRows(file, graph, items);
  const { signals } = openMapping(file, graph, items);
  checkSizes(graph, signals);
  const ascending = kindOf(graph).hasFrames ? undefined : checkLongTraces(signals);
  return { mapping: { items, ascending }, doubt: doubts.find(Boolean) };
}
