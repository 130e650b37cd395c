/** Turns a draft into a mapping that is known to fit its file, or says why it cannot. */
import { mainVariable } from '../../model/graphs/apiNames.ts';
import { isCustom } from '../../model/graphs/catalogue.ts';
import { isGeometry, isMap, kindOf } from '../../model/graphs/kinds.ts';
import type { DraftItem, MappingItem, StoredMapping } from '../../model/graphs/mapping.ts';
import { nameIn, type Slot } from '../../model/graphs/signals.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';
import { DataError } from '../errors.ts';
import { valuesPerFrame } from '../graphs/frames.ts';
import { groupItems, openMapping, type Signal } from '../graphs/signals.ts';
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
import { bestArrangements, type Group } from './axes.ts';
import { completeItems } from './items.ts';
import { narrow, type Landmarks } from './orientation.ts';

export interface CheckedMapping {
  mapping: StoredMapping;
  /** What the user should look at before trusting it. */
  doubt?: string;
}

const refuse = (message: string): DataError => new DataError('invalid_mapping', message);

function checkVariables(graph: GraphTemplate, items: MappingItem[]): void {
  const count = (variable: Variable): number =>
    items.filter((item) => item.variable === variable).length;
  for (const { variable } of graph.variables) {
    const isOptional = variable === 'x' || (isCustom(graph) && !variable.startsWith('y'));
    if (count(variable) === 0 && !isOptional)
      throw refuse(`Choose a source for ${nameIn(graph, variable)}.`);
  }
  const kind = kindOf(graph);
  if (kind.hasFrames && count('x') > 1)
    throw refuse(`All signals of this graph must have one source for ${nameIn(graph, 'x')}.`);
  if (isMap(kind) && count('y') > 1) throw refuse('A map has only one signal.');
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
      throw refuse(
        `${source} has ${length} rows, from 0 to ${length - 1}, so it has no row ${missing}.`,
      );
    if (rows?.length === 0) throw refuse(`Choose at least one row of ${source}.`);
    total += rows?.length ?? length;
  }
  checkLimit('series', total, MAX_SERIES);
}

function checkSizes(graph: GraphTemplate, signals: Signal[]): void {
  const times = Math.max(...signals.map(({ lead }) => lead.length('x') ?? 1));
  const kind = kindOf(graph);
  if (!kind.hasFrames) return checkLimit('samples', times, MAX_TRACE_SAMPLES);
  checkLimit('frames', times, MAX_FRAMES);
  checkLimit(
    'values in one frame',
    valuesPerFrame(graph, signals),
    isMap(kind) ? MAX_VALUES_PER_FRAME : MAX_VALUES_PER_REPLY,
  );
  if (isMap(kind)) checkLimit('slices', signals[0].lead.length('extra_dimension') ?? 1, MAX_FRAMES);
}

/** Gives each item of one signal its axes, and returns any doubt about them. */
function arrange(file: OpenFile, graph: GraphTemplate, group: Group, landmarks: Landmarks) {
  const slots = Object.entries(group) as [Slot, MappingItem][];
  const arrangements = bestArrangements(file, graph, group);
  const candidates = arrangements.map(({ axes }) =>
    slots.map(([slot, item]) => ({ ...item, axes: axes[slot] })),
  );
  const left = candidates.length > 1 ? narrow(file, graph, candidates, landmarks) : candidates;
  // Items that several signals share keep these axes, which the next signal must then fit.
  slots.forEach(([, item], i) => (item.axes = left[0][i].axes));
  const { source } = group[mainVariable(kindOf(graph))] as MappingItem;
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
  landmarks: Landmarks,
): CheckedMapping {
  const items = completeItems(file, graph, draft);
  checkVariables(graph, items);
  const doubts = groupItems(graph, items).map((group) => arrange(file, graph, group, landmarks));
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
