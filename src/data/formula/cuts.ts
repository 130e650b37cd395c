/** Takes traces and profiles out of profiles and maps. */
import type { Reduction } from '../../model/formula/term.ts';
import type { Region } from '../../model/graphs/arrays.ts';
import { statisticsOf, type Samples } from '../../model/readOff/statistics.ts';
import { tabulate } from '../../physics/numerics/vectors.ts';
import { framesAtOnce, spanOf } from '../graphs/arrays.ts';
import { cached } from '../graphs/cache.ts';
import type { ExactFrame, Grid } from '../graphs/frames.ts';
import { lazy } from '../memo.ts';
import { mapAt, profileAt } from './interpolate.ts';
import { timeBaseOf } from './timeBases.ts';
import { blocksOf, checkHeld, seriesOf, type Framed, type Signal, type Value } from './values.ts';

/** A chord has two points for each node along the map's longer side, up to this many. */
const MAX_CHORD_POINTS = 4097;

/** Makes a trace of each signal, from one number that `measure` takes of it in each frame. */
function tracesOf(
  { frames, names, clock }: Framed,
  measure: (frame: ExactFrame, signal: number) => number,
  region?: Region,
): Value {
  checkHeld(names.length * frames.count());
  const columns = cached(
    () => {
      const all = names.map(() => new Float64Array(frames.count()));
      for (const [start, count] of blocksOf(0, frames.count(), framesAtOnce(frames))) {
        frames.read(start, count, 0, region).forEach((frame, i) => {
          all.forEach((column, signal) => (column[start + i] = measure(frame, signal)));
        });
      }
      return all;
    },
    (all) => all.length * all[0].byteLength,
  );
  const stored = frames.times();
  if (!stored) {
    const members = names.map((name, i) => ({ name, value: () => columns()[i][0] }));
    return { kind: 'numbers', members };
  }
  const times = timeBaseOf(stored);
  const members = names.map((name, i): Signal => ({
    name,
    times,
    read: (start, count) => columns()[i].subarray(start, start + count),
  }));
  return { kind: 'traces', members, clock };
}

export function valueAt(value: Framed, place: number[]): Value {
  const [r, z] = place.map((each) => Float64Array.of(each));
  if (!z) return tracesOf(value, (frame, signal) => profileAt(seriesOf(frame)[signal], r)[0]);
  return tracesOf(value, (frame) => mapAt(frame as Grid, r, z)[0], [r[0], r[0], z[0], z[0]]);
}

function* samplesOf({ times, read }: Signal): Iterable<Samples> {
  for (const block of blocksOf(0, times.length))
    yield { x: times.read(...block), y: read(...block) };
}

/** These are the same numbers as are read off a card. */
export function reduced(value: Value, to: Reduction): Value {
  if (value.kind === 'numbers') return value;
  const measure = (blocks: Iterable<Samples>): number =>
    statisticsOf(blocks, [-Infinity, Infinity])[to] ?? NaN;
  if (value.kind === 'frames') {
    return tracesOf(value, (frame, signal) =>
      frame.kind === 'map'
        ? (spanOf(frame.values)?.[to === 'min' ? 0 : 1] ?? NaN)
        : measure([frame.series[signal]]),
    );
  }
  const members = value.members.map((signal) => ({
    name: signal.name,
    value: lazy(() => measure(samplesOf(signal))),
  }));
  return { kind: 'numbers', members };
}

/** A level or upright chord has R or Z as its coordinate, and any other the distance from its start. */
export function chord(value: Framed, start: number[], end: number[]): Framed {
  const { frames, names } = value;
  const count = Math.min(MAX_CHORD_POINTS, 2 * Math.max(...frames.nodes!) - 1);
  const along = [0, 1].find((axis) => start[1 - axis] === end[1 - axis]);
  const [from, to] = along !== undefined && start[along] > end[along] ? [end, start] : [start, end];
  const steps = (first: number, last: number): Float64Array =>
    tabulate(count, (i) => first + ((last - first) * i) / (count - 1));
  const [r, z] = [0, 1].map((axis) => steps(from[axis], to[axis]));
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const x = along === undefined ? steps(0, length) : [r, z][along];
  const region = [...spanOf(r)!, ...spanOf(z)!] as Region;
  return {
    ...value,
    frames: {
      ...frames,
      nodes: undefined,
      valuesPerFrame: 2 * count,
      maxAtOnce: framesAtOnce(frames),
      fixedCoordinate: x,
      read: (first, length) =>
        frames.read(first, length, 0, region).map((grid) => ({
          kind: 'lines',
          series: [{ name: names[0], x, y: mapAt(grid as Grid, r, z) }],
        })),
    },
  };
}
