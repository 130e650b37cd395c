/** Finds the values under the pointer. */
import { formatQuantity } from '../axis/quantity.ts';
import { pixelMapper, toValue } from '../axis/scale.ts';
import type { Figure } from '../figure/figure.ts';
import { sample } from '../maps/field.ts';
import { shownValue, type Axis, type LineMark } from '../scene.ts';
import { indicesWithin } from '../search.ts';
import { flatten, tex } from '../text/richText.ts';
import { LACKS } from './layer.ts';
import type { Readout } from './request.ts';

const MAX_ROWS = 6;
/** In a trace, samples this many pixels to either side are candidates, so that a spike can be picked. */
const REACH = 3;
/** The first and the last sample of a trace are read from this many pixels beyond them. */
const END_REACH = 6;

function describe(axis: Axis, value: number): string {
  const amount = formatQuantity(value, axis.unit, (axis.range[1] - axis.range[0]) / 100);
  return `${flatten(tex(axis.label))} ${amount}`.trim();
}

interface Hit {
  mark: LineMark;
  index: number;
  at: [number, number];
  distance: number;
}

function nearestPoint(
  mark: LineMark,
  { area, scene }: Figure,
  px: number,
  py: number,
): Hit | undefined {
  const { x, y } = mark.series;
  const toX = pixelMapper(area.x);
  const toY = pixelMapper(area.y);
  const [first, end] = mark.sorted
    ? indicesWithin(x, [toValue(area.x, px - REACH), toValue(area.x, px + REACH)])
    : [0, x.length];
  // Along a trace or a profile, the pointer's horizontal position matters most.
  const weight = scene.equalAspect ? 1 : 0.02;
  let index = -1;
  let shortest = Infinity;
  for (let i = Math.max(0, first - 1); i < Math.min(x.length, end + 1); i++) {
    const across = toX(x[i]);
    const distance = Math.hypot(across - px, weight * (toY(y[i]) - py));
    if (distance < shortest && across >= area.x.pixels[0] - 1 && across <= area.x.pixels[1] + 1) {
      index = i;
      shortest = distance;
    }
  }
  if (index < 0) return undefined;
  const at: Hit['at'] = [toX(x[index]), toY(y[index])];
  return { mark, index, at, distance: Math.hypot(at[0] - px, at[1] - py) };
}

/** Whether the pointer is at a time when this line's file has no data. */
function isOutside(
  { isBlank, sorted, series: { x } }: LineMark,
  { area }: Figure,
  px: number,
): boolean {
  if (!sorted) return !!isBlank;
  const toX = pixelMapper(area.x);
  return px < toX(x[0]) - END_REACH || px > toX(x[x.length - 1]) + END_REACH;
}

function lineValue({ mark: { series }, index }: Hit, axis: Axis): string {
  const value = formatQuantity(series.y[index], axis.unit, (axis.range[1] - axis.range[0]) / 100);
  const [below, above] = [series.error?.below[index], series.error?.above[index]].map(
    (length = NaN) => Number(length.toPrecision(3)),
  );
  if (!(below + above > 0)) return value;
  const [minus, plus] = [below, above].map((length) => formatQuantity(length, axis.unit));
  return below === above ? `${value} ± ${plus}` : `${value} +${plus} −${minus}`;
}

export function readoutAt(figure: Figure, px: number, py: number): Readout | undefined {
  const { scene, area } = figure;
  if (scene.value) {
    const r = toValue(area.x, px);
    const z = toValue(area.y, py);
    const quantity = scene.value;
    const rows = scene.marks.flatMap((mark) => {
      if (mark.kind !== 'map') return [];
      const colour = mark.style === 'single-color' ? mark.colour : undefined;
      const [min, max] = mark.levels.range;
      const value = shownValue(quantity, sample(mark.frame, r, z));
      const resolution = quantity.log ? Infinity : (max - min) / 100;
      return [
        {
          colour,
          name: flatten(mark.name),
          value: mark.isBlank ? LACKS.data : formatQuantity(value, quantity.unit, resolution),
        },
      ];
    });
    return { at: [px, py], place: `${describe(scene.x, r)}, ${describe(scene.y, z)}`, rows };
  }

  const lines = scene.marks.filter((mark) => mark.kind === 'line');
  const absent = lines
    .filter((mark) => isOutside(mark, figure, px))
    .slice(0, MAX_ROWS)
    .map(({ colour, name }) => ({ colour, name: flatten(name), value: LACKS.data }));
  const hits = lines
    .filter((mark) => !isOutside(mark, figure, px))
    .flatMap((mark) => nearestPoint(mark, figure, px, py) ?? [])
    .sort((a, b) => a.distance - b.distance)
    .slice(0, scene.equalAspect ? 1 : MAX_ROWS);
  if (hits.length === 0) {
    const place = describe(scene.x, toValue(area.x, px));
    return absent.length > 0 ? { at: [px, py], place, rows: absent } : undefined;
  }
  const placeOf = ({ mark, index }: Hit): string => describe(scene.x, mark.series.x[index]);
  const place = placeOf(hits[0]);
  const rows = hits.map((hit) => {
    const value = scene.equalAspect
      ? describe(scene.y, hit.mark.series.y[hit.index])
      : lineValue(hit, scene.y);
    // Another file's nearest sample may lie elsewhere.
    return {
      colour: hit.mark.colour,
      name: flatten(hit.mark.name),
      value: placeOf(hit) === place ? value : `${value} (${placeOf(hit)})`,
    };
  });
  return { at: hits[0].at, place, rows: [...rows, ...absent].slice(0, MAX_ROWS) };
}
