/** Turns a figure's data into outlines, which SVG and PDF both draw. */
import { pixelMapper } from '../axis/scale.ts';
import type { Figure } from '../figure/figure.ts';
import { inflate, type PlotArea, type Primitive } from '../figure/primitives.ts';
import { clipPath } from '../lines/clip.ts';
import { strokesOf } from '../lines/strokes.ts';
import { isolines, regionAbove } from '../maps/contours.ts';
import { thresholds } from '../maps/field.ts';
import { forPixels } from '../maps/forPixels.ts';
import { ISOLINE_WIDTH, paletteOf } from '../maps/palette.ts';
import { isFilled, type MapMark } from '../scene.ts';

/** Long traces keep their extremes in columns this much finer than a pixel, which holds up in print. */
const COLUMNS_PER_PIXEL = 4;
/** The contours of noise take some tens of bytes for each node, so a heat map keeps this many a side. */
const MAX_HEAT_NODES = 257;

/** A region is filled by the even-odd rule. NaN pairs part its rings. */
export type Shape = Primitive | { kind: 'region'; points: number[]; colour: string };

export const round = (value: number): number => Number(value.toFixed(2));

/** Writes points in the path syntax of SVG. */
export function pathData(points: number[]): string {
  let data = '';
  for (let i = 0; i < points.length; i += 2) {
    if (Number.isNaN(points[i])) continue;
    data += `${i === 0 || Number.isNaN(points[i - 1]) ? 'M' : 'L'}${round(points[i])} ${round(points[i + 1])}`;
  }
  return data;
}

function mapShapes(mark: MapMark, area: PlotArea): Shape[] {
  const toX = pixelMapper(area.x);
  const toY = pixelMapper(area.y);
  const inPixels = (lines: number[][]): number[] =>
    lines.flatMap((line) => [...line.map((value, i) => (i % 2 ? toY : toX)(value)), NaN, NaN]);
  const palette = paletteOf(mark);
  const levels = thresholds(mark.levels);
  const filled = isFilled(mark);
  const isHeat = mark.style === 'heat';
  const frame = isHeat ? forPixels(mark.frame, area, 1, MAX_HEAT_NODES) : mark.frame;
  const bands = (filled ? [-Number.MAX_VALUE, ...levels] : []).map((level, band): Shape => ({
    kind: 'region',
    points: inPixels(regionAbove(frame, level)),
    colour: palette[band],
  }));
  if (isHeat) return bands;
  const lines = levels.map((level, i): Shape => ({
    kind: 'path',
    points: clipPath(inPixels(isolines(mark.frame, level)), inflate(area.rect, 2)),
    colour: filled ? '#00000059' : palette[i + 1],
    width: ISOLINE_WIDTH[mark.style],
    dash: [],
  }));
  return [...bands, ...lines];
}

/** The shapes of a figure's marks. They may reach beyond its plot area. */
export function dataShapes({ scene, area }: Figure): Shape[] {
  return scene.marks.flatMap((mark) =>
    mark.kind === 'map' ? mapShapes(mark, area) : strokesOf(mark, area, COLUMNS_PER_PIXEL),
  );
}
