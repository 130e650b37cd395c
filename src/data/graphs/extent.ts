import type { GraphExtent, Interval, Series } from '../../model/graphs/arrays.ts';
import { perObject } from '../memo.ts';
import { framesAtOnce, spanOf, union } from './arrays.ts';
import type { ExactFrame } from './frames.ts';
import type { OpenGraph } from './openGraph.ts';

const EMPTY_EXTENT: GraphExtent = { horizontal: null, vertical: null, colour: null };

const merge = (extents: GraphExtent[]): GraphExtent => ({
  horizontal: union(extents.map(({ horizontal }) => horizontal)),
  vertical: union(extents.map(({ vertical }) => vertical)),
  colour: union(extents.map(({ colour }) => colour)),
});

function seriesExtent({ x, y, error }: Series): GraphExtent {
  const ends: (Interval | null)[] = error
    ? [spanOf(y.map((v, i) => v - error.below[i])), spanOf(y.map((v, i) => v + error.above[i]))]
    : [];
  return { horizontal: spanOf(x), vertical: union([spanOf(y), ...ends]), colour: null };
}

function frameExtent(frame: ExactFrame): GraphExtent {
  if (frame.kind === 'lines') return merge(frame.series.map(seriesExtent));
  const colour = spanOf(frame.values);
  return colour ? { horizontal: spanOf(frame.r), vertical: spanOf(frame.z), colour } : EMPTY_EXTENT;
}

function measure(open: OpenGraph): GraphExtent {
  if (open.kind === 'traces') {
    const everything = { limit: 2 ** 16, margin: false };
    return merge(open.traces.map((trace) => seriesExtent(trace.read(everything))));
  }
  const { frames } = open;
  const step = framesAtOnce(frames);
  let extent = EMPTY_EXTENT;
  for (let slice = 0; slice < (frames.slices()?.length ?? 1); slice++) {
    for (let start = 0; start < frames.count(); start += step) {
      const block = frames.read(start, Math.min(step, frames.count() - start), slice);
      extent = merge([extent, ...block.map(frameExtent)]);
    }
  }
  return extent;
}

export const graphExtent = perObject(measure);
