/** Proposes the profile that the channels of a diagnostic make, such as those of Thomson scattering. */
import { spanOf } from '../../graphs/arrays.ts';
import type { SignalItem } from '../../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../../mapping/coordinates.ts';
import type { CoordinateKind } from '../../mapping/vocabulary.ts';
import type { Proposal } from '../../sources/openFile.ts';
import { valuesOf, type DataEntry } from './dataEntry.ts';
import { itemAt, prefersSharedTime, valuesWithErrors } from './items.ts';

interface Position {
  item: SignalItem;
  /** How far the channels spread along this coordinate [m]. */
  spread: number;
  movesInTime: boolean;
}

/** A position is one number for each channel, or a signal, which may move. */
function positionOf(entry: DataEntry, path: string, kind: CoordinateKind): Position[] {
  const source = entry.stored(path) ?? entry.stored(`${path}/data`);
  const values = valuesOf(source);
  if (!source) return [];
  const samples = source.shape[1] ?? 1;
  const movesInTime =
    !values ||
    values.some((value, i) => value !== values[i - (i % samples)] && !Number.isNaN(value));
  const [min, max] = values ? (spanOf(values) ?? [0, 0]) : [0, 1];
  const axes: SignalItem['axes'] = ['radial', movesInTime ? 'time' : 0];
  const item: SignalItem = {
    variable: 'radial',
    source: source.path,
    axes: axes.slice(0, source.shape.length),
    label: COORDINATE_LABELS[kind],
  };
  return max > min ? [{ item, spread: max - min, movesInTime }] : [];
}

/** Tells whether two nodes hold the same values, where the first may have only one row of them. */
function repeats(row: Float64Array | undefined, table: Float64Array | undefined): boolean {
  return !!row && !!table && table.every((value, i) => Object.is(value, row[i % row.length]));
}

export function* proposeChannelProfile(
  entry: DataEntry,
  graph: string,
  signal: string,
): Iterable<Proposal> {
  if (!entry.stored(`${signal}/data`)) return;
  const [ids] = signal.split('/');
  const channels = `${ids}/channel[]`;
  // A laser that runs upwards gives a profile in Z, even if a few channels lie elsewhere in R.
  const along = [
    ...positionOf(entry, `${channels}/position/r`, 'r'),
    ...positionOf(entry, `${channels}/position/z`, 'z'),
  ].sort((a, b) => b.spread - a.spread);
  const positions = [
    ...along,
    ...positionOf(entry, `${channels}/distance_separatrix_midplane`, 'r_sep'),
  ];

  const shared = itemAt(entry, 'time', `${ids}/time`, ['time']);
  const isShared = shared && prefersSharedTime(entry, `${signal}/time`);
  const own = isShared ? undefined : entry.stored(`${signal}/time`);
  const ownTimes = valuesOf(own);
  const differ = own && !repeats(ownTimes?.subarray(0, own.shape[1]), ownTimes);
  const time = differ
    ? itemAt(entry, 'time', `${signal}/common_time`, ['time'])
    : ((own && itemAt(entry, 'time', `${signal}/time`, [0, 'time'])) ?? shared);
  const path = differ ? `${signal}/on_common_time/data` : `${signal}/data`;
  const values = valuesWithErrors(entry, path, ['radial', 'time']);

  for (const { item, movesInTime } of values.length > 0 ? positions : []) {
    // A position that moves must do so on the times of the values.
    const times = own && entry.file.usable(item.source.replace(/data$/, 'time'));
    if (movesInTime && (differ || (times && !repeats(ownTimes, valuesOf(times))))) continue;
    yield { graph, items: [...(time ? [time] : []), ...values, item] };
  }
}
