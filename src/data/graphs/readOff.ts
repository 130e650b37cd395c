/** Reads numbers off a trace or a profile, from its own samples and not from those that are drawn. */
import type {
  GraphStatistics,
  GraphValues,
  StatisticsQuery,
  ValuesQuery,
} from '../../model/api/readOff.ts';
import { apiVariable } from '../../model/graphs/apiNames.ts';
import type { AxisNote, Interval, Series } from '../../model/graphs/arrays.ts';
import { kindOf, type GraphVariable } from '../../model/graphs/kinds.ts';
import { statisticsOf, type Samples } from '../../model/readOff/statistics.ts';
import { valueOnLine } from '../../model/readOff/valueOnLine.ts';
import { DataError } from '../errors.ts';
import { formatCount } from '../limits.ts';
import type { Frames } from './frames.ts';
import type { OpenGraph } from './openGraph.ts';
import { bisect } from './order.ts';
import type { Trace, TraceWindow } from './traces.ts';

const SAMPLES_PER_BLOCK = 2 ** 19;
/** The window may hold this many samples of all series together. */
const MAX_SUMMED_SAMPLES = 500_000_000;

function axesOf({ graph, axes }: OpenGraph): Record<'x' | 'y', AxisNote> {
  const kind = kindOf(graph);
  if (kind.drawnAs !== 'lines')
    throw new DataError('invalid_query', 'Numbers are read off traces and profiles only.');
  const noteOf = (variable: GraphVariable): AxisNote =>
    axes[apiVariable(kind, variable)] ?? { unit: '', assumed: false };
  return { x: noteOf(kind.horizontal), y: noteOf(kind.vertical) };
}

function nearestProfile(frames: Frames, time = -Infinity): { time: number | null; all: Series[] } {
  const times = frames.times();
  let index = 0;
  if (times) {
    const later = bisect(times, (each) => each >= time);
    const isEarlierNearer =
      later === times.length || time - times[later - 1] <= times[later] - time;
    index = isEarlierNearer ? later - 1 : later;
  }
  const [frame] = frames.read(index, 1);
  return { time: times?.[index] ?? null, all: frame.kind === 'lines' ? frame.series : [] };
}

function* blocksOf(trace: Trace, window: TraceWindow): Iterable<Samples> {
  const count = trace.count(window);
  for (let start = 0; start < count; start += SAMPLES_PER_BLOCK)
    yield trace.samples(window, start, Math.min(SAMPLES_PER_BLOCK, count - start));
}

export function graphStatistics(open: OpenGraph, query: StatisticsQuery): GraphStatistics {
  const axes = axesOf(open);
  const range: Interval = [query.x_min ?? -Infinity, query.x_max ?? Infinity];
  if (range[0] > range[1]) throw new DataError('invalid_query', 'x_min is greater than x_max.');
  if (open.kind === 'frames') {
    const { time, all } = nearestProfile(open.frames, query.time);
    const series = all.map((each) => ({ name: each.name, ...statisticsOf([each], range) }));
    return { ...axes, time, series };
  }
  const window = { min: query.x_min, max: query.x_max, limit: Infinity, margin: false };
  const total = open.traces.reduce((sum, trace) => sum + trace.count(window), 0);
  if (total > MAX_SUMMED_SAMPLES) {
    throw new DataError(
      'too_large',
      `This window has ${formatCount(total)} samples; the limit for statistics is ${formatCount(MAX_SUMMED_SAMPLES)}. Choose a shorter time.`,
    );
  }
  const series = open.traces.map((trace) => ({
    name: trace.name,
    ...statisticsOf(blocksOf(trace, window), range),
  }));
  return { ...axes, time: null, series };
}

function traceValue(trace: Trace, time: number): number | null {
  const around = { min: time, max: time, limit: Infinity, margin: true };
  const count = trace.count(around);
  return count > SAMPLES_PER_BLOCK ? null : valueOnLine(trace.samples(around, 0, count), time);
}

export function graphValues(open: OpenGraph, query: ValuesQuery): GraphValues {
  const axes = axesOf(open);
  if (open.kind === 'frames') {
    const { time, all } = nearestProfile(open.frames, query.time);
    const series = all.map((each) => ({
      name: each.name,
      values: query.at.map((at) => valueOnLine(each, at)),
    }));
    return { ...axes, time, series };
  }
  const series = open.traces.map((trace) => ({
    name: trace.name,
    values: query.at.map((at) => traceValue(trace, at)),
  }));
  return { ...axes, time: null, series };
}
