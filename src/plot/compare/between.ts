/** Interpolates linearly in time between two stored frames: a + w (b − a), with w from 0 to 1. */
import type { Frame, LineFrame, MapFrame, Series } from '../../model/graphs/arrays.ts';
import type { GraphKind } from '../../model/graphs/kinds.ts';
import { memoise } from '../memo.ts';
import { combined, mapDifference, nearestOnCurve } from './difference.ts';

const mix = (a: number, b: number, weight: number): number => a + weight * (b - a);

const mixAll = (a: Float64Array, b: Float64Array, weight: number): Float64Array =>
  a.map((value, i) => mix(value, b[i], weight));

function mapBetween(a: MapFrame, b: MapFrame, weight: number): MapFrame {
  const fall = mapDifference(a, b).values;
  return { ...a, values: a.values.map((value, node) => value - weight * fall[node]) };
}

function profileBetween(a: Series, b: Series, weight: number): Series {
  const isSameGrid = a.x.length === b.x.length && a.x.every((x, i) => Object.is(x, b.x[i]));
  if (!isSameGrid) return combined(a, b, (from, to) => mix(from, to, weight));
  const error = a.error &&
    b.error && {
      below: mixAll(a.error.below, b.error.below, weight),
      above: mixAll(a.error.above, b.error.above, weight),
    };
  return { ...a, y: mixAll(a.y, b.y, weight), error };
}

/** Frames need not number their points alike, so each point moves towards the nearest of the other frame. */
function curveBetween(a: Series, b: Series, weight: number, joined: boolean): Series {
  const targets = Array.from(a.x, (x, i) => nearestOnCurve(x, a.y[i], b, joined));
  return {
    name: a.name,
    x: a.x.map((x, i) => mix(x, targets[i].x, weight)),
    y: a.y.map((y, i) => mix(y, targets[i].y, weight)),
  };
}

export const frameBetween = memoise(
  (a: Frame, b: Frame, weight: number, kind: GraphKind): Frame => {
    if (a.kind === 'map') return mapBetween(a, b as MapFrame, weight);
    const series = a.series.map((each, i) => {
      const later = (b as LineFrame).series[i];
      return kind.drawnAs === 'lines'
        ? profileBetween(each, later, weight)
        : curveBetween(each, later, weight, kind.drawnAs === 'curves');
    });
    return { kind: 'lines', series };
  },
);
