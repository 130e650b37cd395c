/** Maps the Data Dictionary to the catalogue, in any encoding. */
import { findTemplate } from '../../../model/graphs/catalogue.ts';
import { kindOf } from '../../../model/graphs/kinds.ts';
import { spanOf } from '../../graphs/arrays.ts';
import type { AxisUse, SignalItem } from '../../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../../mapping/coordinates.ts';
import type { Proposal } from '../../sources/openFile.ts';
import { proposeChannelProfile } from './channelProfiles.ts';
import { slicesOf, valuesOf, type DataEntry } from './dataEntry.ts';
import {
  CHANNEL_PROFILES,
  CURVES,
  FAST_PARTS,
  MAP_ROOT,
  MAPS,
  OTHER_QUANTITIES,
  PROFILES,
  RADIAL_COORDINATES,
  SLICE,
  TRACES,
} from './dictionary.ts';
import { axesOf, itemAt, timesOf, valuesWithErrors } from './items.ts';
import { chooseMaps } from './maps.ts';

function doubtAbout(entry: DataEntry, path: string): string | undefined {
  const hasFastPart = FAST_PARTS[path]?.some((fast) =>
    entry.values(fast)?.some((part) => part > 0),
  );
  return hasFastPart
    ? 'It is only the thermal part, and the file has fast particles too.'
    : OTHER_QUANTITIES[path];
}

/** Proposes the items with each time that they may have. It proposes nothing if one is missing. */
function* withTimes(
  entry: DataEntry,
  graph: string,
  path: string,
  items: (SignalItem | undefined)[],
): Iterable<Proposal> {
  if (items.length === 0 || items.includes(undefined)) return;
  const doubt = doubtAbout(entry, path);
  for (const time of timesOf(entry, path)) {
    yield { graph, items: [time, ...items].filter((item) => item !== undefined), doubt };
  }
}

function proposeTrace(entry: DataEntry, graph: string, path: string): Iterable<Proposal> {
  const axes = axesOf(path, slicesOf(path) ? [] : ['time']);
  return withTimes(entry, graph, path, valuesWithErrors(entry, path, axes));
}

function* proposeProfile(entry: DataEntry, graph: string, path: string): Iterable<Proposal> {
  const values = valuesWithErrors(entry, path, axesOf(path, ['radial']));
  for (const [slices, coordinate, kind] of values.length > 0 ? RADIAL_COORDINATES : []) {
    // A flux is not drawn against itself, nor `psi_norm` against `psi`.
    if (slices !== slicesOf(path) || path.startsWith(coordinate)) continue;
    const source = entry.source(coordinate);
    const [min, max] = spanOf(valuesOf(source) ?? Float64Array.of(0, 1)) ?? [0, 0];
    if (!source || min === max) continue;
    const label = kind === 'psi' ? '$\\psi$' : COORDINATE_LABELS[kind];
    yield* withTimes(entry, graph, path, [
      ...values,
      { variable: 'radial', source: source.path, axes: ['time', 'radial'], label },
    ]);
  }
}

function* proposeMap(entry: DataEntry, graph: string, quantity: string): Iterable<Proposal> {
  const choices = chooseMaps(entry, quantity);
  if (!choices.some((choice) => choice >= 0)) return;
  const isSameMap = choices.every((choice) => choice === choices[0]);
  const root = isSameMap ? MAP_ROOT : `${SLICE}/${quantity}_map`;
  const leading: AxisUse[] = isSameMap ? ['time', choices[0]] : ['time'];
  const values = itemAt(entry, 'value', `${root}/${quantity}`, [
    ...leading,
    ...entry.encoding.mapAxes,
  ]);
  const r = itemAt(entry, 'r', `${root}/grid/dim1`, [...leading, 'r']);
  const z = itemAt(entry, 'z', `${root}/grid/dim2`, [...leading, 'z']);
  // The dimensions have no unit of their own in the Dictionary, but those of this grid are lengths.
  const inMetres = (item: SignalItem | undefined): SignalItem | undefined =>
    item && { ...item, source_unit: entry.file.source(item.source).unit()?.text ?? 'm' };
  yield* withTimes(entry, graph, MAP_ROOT, [
    values && { ...values, series_names: [quantity] },
    inMetres(r),
    inMetres(z),
  ]);
}

function* proposeCurve(
  entry: DataEntry,
  graph: string,
  name: string,
  structure: string,
): Iterable<Proposal> {
  const member = /\[(\d)\]$/.exec(structure)?.[1];
  const path = structure.replace(/\[\d\]$/, '[]');
  const template = findTemplate(graph);
  const isPoint = template && kindOf(template).drawnAs === 'points';
  const axes = member ? ['time' as const, Number(member)] : axesOf(path, isPoint ? [] : ['point']);
  const r = itemAt(entry, 'r', `${path}/r`, axes);
  const z = itemAt(entry, 'z', `${path}/z`, axes);
  if (!r || !z) return;
  // Codes write 0, or a negative R, for a point that does not exist.
  const source = entry.file.source(r.source);
  const isOwn = (i: number): boolean => !member || i % source.shape[1] === Number(member);
  if (valuesOf(source)?.some((radius, i) => radius > 0 && isOwn(i)) === false) return;
  const items = [{ ...r, series_names: [name] }, z];
  if (slicesOf(path)) yield* withTimes(entry, graph, path, items);
  else yield { graph, items };
}

export function* proposeFromDictionary(entry: DataEntry, only?: string): Iterable<Proposal> {
  const wanted = <Row>(table: Record<string, Row>): [string, Row][] =>
    Object.entries(table).filter(([graph]) => !only || graph === only);
  const tables = [
    [TRACES, proposeTrace],
    [PROFILES, proposeProfile],
    [CHANNEL_PROFILES, proposeChannelProfile],
    [MAPS, proposeMap],
  ] as const;
  for (const [table, propose] of tables) {
    for (const [graph, paths] of wanted(table)) {
      for (const path of paths) yield* propose(entry, graph, path);
    }
  }
  for (const [graph, [name, ...paths]] of wanted(CURVES)) {
    for (const path of paths) yield* proposeCurve(entry, graph, name, path);
  }
}
