import { shifted } from './adjust.ts';
import type { Content } from './content.ts';
import type { Timeline } from './request.ts';

/** The same instant, converted from two units, differs by rounding alone. */
const SAME_TIME = 4 * Number.EPSILON;

/** Equal for equal timelines, without building them. */
export function timelineKey(heads: Content['heads']): string {
  return heads.map(({ source }) => `${source.url} ${source.version} ${source.shift}`).join();
}

export function timelineOf(heads: Content['heads']): Timeline {
  const all = Float64Array.from(
    heads.flatMap(({ source, head }) =>
      head.times ? Array.from(shifted(head.times, source.shift)) : [],
    ),
  ).sort();
  const times = all.filter(
    (time, i) => i === 0 || time - all[i - 1] > Math.min(Math.abs(time) * SAME_TIME, 1e-9),
  );
  const stack = heads.find(({ head }) => head.slices)?.head;
  return {
    times,
    slices: stack?.slices && { values: stack.slices, unit: stack.axes.extra_dimension?.unit ?? '' },
  };
}
