/** Builds a card's scene: which variable goes on which axis, and over what range. */
import { templateLabel } from '../../model/graphs/apiNames.ts';
import type { Interval } from '../../model/graphs/arrays.ts';
import { isMap, kindOf, type GraphVariable } from '../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { drawable, EMPTY, ends, extentOf, padded, union } from '../axis/range.ts';
import { isDrawable } from '../axis/scale.ts';
import type { Comparison } from '../compare/comparison.ts';
import { extremesFinder } from '../lines/pyramid.ts';
import type { Axis, Mark, Quantity, Scene } from '../scene.ts';
import { indicesWithin } from '../search.ts';
import { eventsOf } from './events.ts';
import type { Layer } from './layer.ts';
import { marksOf } from './marks.ts';
import { outlineMarks } from './outlines.ts';
import type { CardSpec } from './request.ts';

/** The label and the unit of a variable. Where files differ in its label, all of them are named. */
export function quantityOf(
  variable: GraphVariable,
  { layers, isDifference }: Pick<Comparison, 'layers' | 'isDifference'>,
  graph: GraphTemplate,
): Quantity {
  const notes = layers.map(({ axes }) => axes[variable]);
  const distinct = (texts: string[]): string => [...new Set(texts)].filter(Boolean).join(' or ');
  const label = distinct(notes.map((note) => note?.label ?? templateLabel(graph, variable)));
  const units = new Set(notes.map((note) => (note?.unit ?? '').replace(/\bohm\b/, 'Ω')));
  return {
    label: isDifference && variable === 'value' ? `Δ ${label}` : label,
    unit: units.size === 1 ? [...units][0] : 'mixed units',
    assumed: notes.some((note) => note?.assumed),
  };
}

export function acrossExtent(mark: Mark, log: boolean): Interval {
  if (mark.kind === 'map') return mark.frame.bounds?.[0] ?? ends(mark.frame.r);
  return mark.sorted && !log && mark.series.x.length > 0
    ? ends(mark.series.x)
    : extentOf(mark.series.x, log ? 0 : -Infinity);
}

/** The vertical range of the points within the horizontal `window`, with their error bars. */
export function upwardsExtent(mark: Mark, window: Interval, log: boolean): Interval {
  if (mark.kind === 'map') return mark.frame.bounds?.[1] ?? ends(mark.frame.z);
  const { x, y, error } = mark.series;
  const floor = log ? 0 : -Infinity;
  if (mark.sorted && !error) {
    const [first, end] = indicesWithin(x, window);
    // Between two samples, the line still crosses the view.
    const [from, to] =
      end - first < 2 ? [Math.max(0, first - 1), Math.min(x.length, end + 1)] : [first, end];
    const extent = extremesFinder(y)(from, to);
    return extent[0] > floor ? extent : extentOf(y, floor, from, to);
  }
  const inView = y.map((value, i) => (x[i] >= window[0] && x[i] <= window[1] ? value : NaN));
  const tips = error
    ? [
        inView.map((value, i) => value - error.below[i]),
        inView.map((value, i) => value + error.above[i]),
      ]
    : [];
  return union([inView, ...tips].map((values) => extentOf(values, floor)));
}

export function fixedExtents(
  layers: Layer[],
  side: 'horizontal' | 'vertical',
  log: boolean,
): Interval[] {
  return layers.map(({ extent }) => {
    const range = extent?.[side] ?? EMPTY;
    return log && range[0] <= 0 ? [Infinity, range[1]] : range;
  });
}

export function sceneOf(comparison: Comparison, spec: CardSpec): Scene {
  const { graph } = spec;
  const kind = kindOf(graph);
  const { layers } = comparison;
  const marks = marksOf(comparison, spec);
  const across = quantityOf(kind.horizontal, comparison, graph);
  const upwards = quantityOf(kind.vertical, comparison, graph);
  const isLine = kind.drawnAs === 'lines';
  const logX = isLine && !!spec.logX;
  const logY = isLine && !!spec.logY;
  const chosen = (range: Interval | undefined, log: boolean): Interval | undefined =>
    range && isDrawable(range, log) ? range : undefined;

  const events = kind.horizontal === 'time' ? eventsOf(spec, across) : [];
  const xExtent = union([
    // A disruption lies one step beyond the last sample.
    ...events.flatMap(({ x }): Interval[] => (logX && x <= 0 ? [] : [[x, x]])),
    ...marks.map((mark) => acrossExtent(mark, logX)),
    ...fixedExtents(layers, 'horizontal', logX),
  ]);
  const xRange =
    chosen(spec.x, logX) ??
    (isMap(kind) || kind.horizontal === 'time' ? drawable : padded)(xExtent, logX);
  const window: Interval = isLine ? xRange : [-Infinity, Infinity];
  const yExtent = union([
    ...marks.map((mark) => upwardsExtent(mark, window, logY)),
    ...fixedExtents(layers, 'vertical', logY),
  ]);
  const yRange = chosen(spec.y, logY) ?? (isMap(kind) ? drawable : padded)(yExtent, logY);

  const x: Axis = { ...across, range: xRange, log: logX };
  const y: Axis = { ...upwards, range: yRange, log: logY };
  // A map over other coordinates than lengths, such as a spectrogram, fills its card.
  const equalAspect =
    !isLine && x.unit === y.unit && (x.unit === 'm' || !(isMap(kind) || graph.computed));
  const outlines = marks.flatMap((mark, i) =>
    mark.kind === 'map' ? outlineMarks(layers[i], mark, spec) : [],
  );
  return {
    x,
    y,
    marks: [...marks, ...outlines],
    ...(events.length > 0 && { events }),
    equalAspect,
    value: isMap(kind)
      ? { ...quantityOf('value', comparison, graph), ...(layers[0]?.isLog && { log: true }) }
      : undefined,
  };
}
