/** Opens a mapping: its items become fields, formatCount into the signals that a graph draws. */
import { posix } from 'node:path';
import { mainVariable } from '../../model/graphs/apiNames.ts';
import type { AxisNote } from '../../model/graphs/arrays.ts';
import { isGeometry, kindOf } from '../../model/graphs/kinds.ts';
import type { MappingItem, AxisRole } from '../../model/graphs/mapping.ts';
import { itemOfSignal, itemsBySlot, nameIn, type Slot } from '../../model/graphs/signals.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';
import { conversion } from '../../model/units/convert.ts';
import { DataError } from '../errors.ts';
import { namesIn } from '../sources/dimensions.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { readAll, sizeOf, type SourceArray } from '../sources/sourceArray.ts';
import { isGenericName, splitBracketedUnit } from '../sources/statedUnit.ts';
import { evenField, fieldOf, rampField, servedUnit, templateUnit, type Field } from './field.ts';

export const coordinateRoles = [
  'x',
  'extra_dimension',
  'extra_dimension1',
  'extra_dimension2',
] as const;

/** Every signal has the same variables, except that it may go without error bars. */
export function groupItems<Item extends Pick<MappingItem, 'variable' | 'side' | 'signal'>>(
  graph: GraphTemplate,
  items: Item[],
): Partial<Record<Slot, Item>>[] {
  const refuse = (message: string): DataError => new DataError('invalid_mapping', message);
  const lists = itemsBySlot(items);
  const leadName = nameIn(graph, mainVariable(kindOf(graph)));
  const leads = lists.get(mainVariable(kindOf(graph))) ?? [];
  if (leads.length === 0) throw refuse(`Choose a source for ${leadName}.`);
  const count = Math.max(leads.length, ...items.map(({ signal = 0 }) => signal + 1));
  for (const [slot, list] of lists) {
    const isShared = list.length === 1 && !slot.startsWith('y');
    if (list.length === count || isShared || list.every(({ signal }) => signal !== undefined))
      continue;
    throw refuse(
      `The graph has ${count} signals, but ${nameIn(graph, slot)} has sources for ${list.length}.`,
    );
  }
  return Array.from({ length: count }, (_, index) =>
    Object.fromEntries(
      [...lists].flatMap(([slot, list]) => {
        const item = itemOfSignal(list, index);
        if (item) return [[slot, item]];
        if (slot.startsWith('y_err')) return [];
        throw refuse(`Choose a source for ${nameIn(graph, slot)} of signal ${index + 1}.`);
      }),
    ),
  );
}

export interface Signal {
  lead: Field;
  fields: Partial<Record<Slot, Field>>;
  /** The indices along `series` that are drawn, or a lone 0. */
  rows: { index: number; name: string }[];
}

export interface OpenMapping {
  signals: Signal[];
  axes: Partial<Record<Variable, AxisNote>>;
}

/** What a user would call a source: `/magnetics/ip/data` is `ip`. */
export function displayName(path: string): string {
  const parts = path.split(/[/@]/).filter((part) => part !== '' && part !== '*');
  const name = parts.findLast((part) => !isGenericName(part)) ?? parts.at(-1) ?? path;
  return splitBracketedUnit(name)[0];
}

function rowNames(file: OpenFile, item: MappingItem, length: number): string[] {
  const source = file.source(item.source);
  const { scale } = source.dimensions()[item.axes?.indexOf('series') ?? -1] ?? {};
  const isDataset = file.container.entry(item.source)?.kind === 'dataset';
  const lists = [
    scale ? file.container.texts(scale) : undefined,
    ...['names', 'labels', 'columns', 'channels'].flatMap((name) => [
      isDataset ? namesIn(file.container.attributes(item.source).texts(name)) : undefined,
      file.container.texts(`${item.source}_${name}`),
      file.container.texts(posix.join(posix.dirname(item.source), name)),
    ]),
  ];
  const listed = lists.find((names) => names?.length === length);
  if (listed) return listed;
  const values = scale ? file.usable(scale) : undefined;
  if (!values || sizeOf(values) !== length) return [];
  const unit = values.unit()?.text.replace(/^1$/, '') ?? '';
  return Array.from(readAll(values), (value) =>
    `${displayName(values.path)} = ${Number(value.toPrecision(6))} ${unit}`.trim(),
  );
}

function rowsOf(file: OpenFile, item: MappingItem, length: number | undefined): Signal['rows'] {
  const stem = displayName(item.source);
  if (length === undefined) return [{ index: 0, name: item.series_names?.[0] || stem }];
  const names = item.series_names ?? rowNames(file, item, length);
  return (item.rows ?? Array.from({ length }, (_, index) => index)).map((index) => ({
    index,
    name: names[index] || `${stem} ${index}`,
  }));
}

/**
 * Float64 seconds since 1970 resolve 0.24 µs. Integer timestamps that are closer than a
 * microsecond are counted from the whole second before the first.
 */
function resolvedClock(source: SourceArray, unit: string): { source: SourceArray; label?: string } {
  const since = /\ssince\s+(?!1970-01-01)(.+)/i.exec(unit)?.[1];
  const kept = { source, label: since && `Time since ${since}` };
  const tick = conversion(unit, 's');
  const axis = source.shape.findLastIndex((length) => length > 1);
  if (!source.shifted || !tick || axis < 0 || source.problem) return kept;
  const start = source.shape.map(() => 0);
  const count = source.shape.map((length, i) => (i === axis ? Math.min(length, 64) : 1));
  const ticks = source.read({ start, count });
  const perSecond = Math.round(tick.over / tick.times);
  const step = ((ticks.at(-1) ?? NaN) - ticks[0]) / (ticks.length - 1) / perSecond;
  const second = Math.floor(ticks[0] / perSecond);
  if (!(second > 1e8 && second < 1e11 && step < 0.9e-6) || since) return kept;
  return {
    source: source.shifted(BigInt(second) * BigInt(perSecond)),
    label: `Time since ${new Date(second * 1000).toISOString().replace('.000', '')}`,
  };
}

export function openMapping(
  file: OpenFile,
  graph: GraphTemplate,
  items: MappingItem[],
): OpenMapping {
  const axes: OpenMapping['axes'] = {};
  const shared = new Map<MappingItem, Field>();

  function open(item: MappingItem, lead?: Field): Field {
    const measured = item.variable.replace('_err', '') as Variable;
    const note = (axes[measured] ??= {
      unit: servedUnit(graph, measured, item.source_unit),
      assumed: false,
      label: item.label,
    });
    note.assumed ||= item.unit_assumed === true && measured === item.variable;
    if (item.ramp) return rampField(file, item, note.unit, lead?.length(measured as AxisRole) ?? 1);
    let source = file.source(item.source);
    if (measured === 'x') {
      const clock = resolvedClock(source, item.source_unit);
      source = clock.source;
      note.label ??= clock.label;
    }
    const field = fieldOf(source, item, note.unit, item.mask && file.source(item.mask.source));
    shared.set(item, field);
    return field;
  }

  const signals = groupItems(graph, items).map((group): Signal => {
    const leadItem = group[mainVariable(kindOf(graph))] as MappingItem;
    const lead = open(leadItem);
    const fields: Signal['fields'] = {};
    for (const [slot, item] of Object.entries(group)) {
      fields[slot as Slot] = shared.get(item) ?? open(item, lead);
    }
    for (const role of coordinateRoles) {
      const length = lead.length(role) ?? 1;
      if (fields[role] || (length === 1 && role === 'x')) continue;
      if (!graph.variables.some(({ variable }) => variable === role)) continue;
      fields[role] = evenField(role, length, (index) => index);
      axes[role] = { unit: '', assumed: false, label: 'Index' };
    }
    const length = isGeometry(kindOf(graph)) ? undefined : lead.length('series');
    return { lead, fields, rows: rowsOf(file, leadItem, length) };
  });
  axes.x ??= { unit: templateUnit(graph, 'x'), assumed: !kindOf(graph).hasFrames };
  return { signals, axes };
}
