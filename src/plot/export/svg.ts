/** Writes a figure as SVG. Text stays text, and contours and lines become paths. */
import { rgb } from 'd3-color';
import { pixelMapper } from '../axis/scale.ts';
import type { Figure } from '../figure/figure.ts';
import {
  ALIGN_SHIFT,
  BASELINE,
  inflate,
  type PlotArea,
  type Rect,
  type Primitive,
  type Stroke,
  type TextPrimitive,
} from '../figure/primitives.ts';
import { clipPath } from '../lines/clip.ts';
import { strokesOf } from '../lines/strokes.ts';
import { isolines, regionAbove } from '../maps/contours.ts';
import { thresholds } from '../maps/field.ts';
import { ISOLINE_WIDTH, paletteOf } from '../maps/palette.ts';
import type { MapMark } from '../scene.ts';
import { FONT_FAMILY, runWidth, textWidth, type Measure } from '../text/measure.ts';
import { SCRIPT_DROP, SCRIPT_SIZE, type RichText } from '../text/richText.ts';
import type { Formula } from '../text/formula.ts';

/** Long traces keep their extremes in columns this much finer than a pixel, which holds up in print. */
const COLUMNS_PER_PIXEL = 4;

const round = (value: number): number => Number(value.toFixed(2));

/** XML has no way to write control characters. */
const escape = (text: string): string =>
  text
    .replaceAll(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
    .replaceAll(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * The opacity gets an attribute of its own, since drawing programs do not read it from a colour.
 */
function paint(property: 'fill' | 'stroke', colour: string): string {
  const parsed = rgb(colour);
  if (parsed.opacity === 0) return `${property}="none"`;
  return `${property}="${parsed.formatHex()}"${parsed.opacity < 1 ? ` ${property}-opacity="${round(parsed.opacity)}"` : ''}`;
}

const box = ({ x, y, width, height }: Rect): string =>
  `x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}"`;

function pathData(points: number[]): string {
  let data = '';
  for (let i = 0; i < points.length; i += 2) {
    if (Number.isNaN(points[i])) continue;
    data += `${i === 0 || Number.isNaN(points[i - 1]) ? 'M' : 'L'}${round(points[i])} ${round(points[i + 1])}`;
  }
  return data;
}

function strokeElement(stroke: Stroke): string {
  const { points, colour, width } = stroke;
  if (points.length === 0) return '';
  if (stroke.kind === 'dots') {
    const circles = points.map((x, i) =>
      i % 2
        ? ''
        : `<circle cx="${round(x)}" cy="${round(points[i + 1])}" r="${round(width / 2)}"/>`,
    );
    return `<g ${paint('fill', colour)}>${circles.join('')}</g>`;
  }
  const dash =
    stroke.dash.length > 0 ? ` stroke-dasharray="${stroke.dash.map(round).join(' ')}"` : '';
  return `<path d="${pathData(points)}" fill="none" ${paint('stroke', colour)} stroke-width="${width}"${dash}/>`;
}

function spans(text: RichText, size: number): string {
  let drop = 0;
  const parts = text.map(({ text: content, script, italic }) => {
    const dy = (script ? SCRIPT_DROP[script] * size : 0) - drop;
    drop += dy;
    const attributes = [
      dy && ` dy="${round(dy)}"`,
      script && ` font-size="${round(size * SCRIPT_SIZE)}"`,
      italic && ' font-style="italic"',
    ].filter(Boolean);
    return attributes.length > 0
      ? `<tspan${attributes.join('')}>${escape(content)}</tspan>`
      : escape(content);
  });
  return parts.join('');
}

function formulaElement(
  source: string,
  { outlines }: Formula,
  x: number,
  y: number,
  size: number,
): string {
  const paths = outlines.map(({ path, matrix, clip }) => {
    const element = `<path transform="matrix(${matrix.map((value) => Number(value.toPrecision(6))).join(' ')})" d="${escape(path)}"/>`;
    return clip
      ? `<svg x="${clip[0]}" y="${clip[1]}" width="${clip[2]}" height="${clip[3]}" viewBox="${clip.join(' ')}">${element}</svg>`
      : element;
  });
  return `<g transform="translate(${round(x)} ${round(y)}) scale(${size})"><title>${escape(source)}</title>${paths.join('')}</g>`;
}

function textElement(primitive: TextPrimitive, measure: Measure): string {
  const { text, size, align } = primitive;
  if (text.length === 0) return '';
  const y = round(BASELINE * size);
  const place = `transform="translate(${round(primitive.x)} ${round(primitive.y)})${primitive.isRotated ? ' rotate(-90)' : ''}"`;
  const look = `font-size="${size}" ${paint('fill', primitive.colour)}`;
  if (!text.some((run) => run.formula))
    return `<text ${place} y="${y}" text-anchor="${align}" ${look}>${spans(text, size)}</text>`;

  let x = -ALIGN_SHIFT[align] * textWidth(text, size, measure);
  const pieces = text.map((run) => {
    const start = x;
    x += runWidth(run, size, measure);
    return run.formula
      ? formulaElement(run.text, run.formula, start, y, size)
      : `<text x="${round(start)}" y="${y}">${spans([run], size)}</text>`;
  });
  return `<g ${place} ${look}>${pieces.join('')}</g>`;
}

function mapElements(mark: MapMark, area: PlotArea): string[] {
  const toX = pixelMapper(area.x);
  const toY = pixelMapper(area.y);
  const inPixels = (lines: number[][]): number[] =>
    lines.flatMap((line) => [...line.map((value, i) => (i % 2 ? toY : toX)(value)), NaN, NaN]);
  const palette = paletteOf(mark);
  const levels = thresholds(mark.levels);
  const filled = mark.style === 'filled';
  const bands = (filled ? [-Number.MAX_VALUE, ...levels] : []).map((level, band) => {
    const data = pathData(inPixels(regionAbove(mark.frame, level)));
    return data && `<path d="${data}" fill-rule="evenodd" ${paint('fill', palette[band])}/>`;
  });
  const lines = levels.map((level, i) => {
    const points = clipPath(inPixels(isolines(mark.frame, level)), inflate(area.rect, 2));
    return strokeElement({
      kind: 'path',
      points,
      colour: filled ? '#00000059' : palette[i + 1],
      width: ISOLINE_WIDTH[mark.style],
      dash: [],
    });
  });
  return [...bands, ...lines];
}

export function toSvg(figure: Figure, scale: number, measure: Measure): string {
  const { width, height, area } = figure;
  const element = (primitive: Primitive): string => {
    if (primitive.kind === 'rect')
      return `<rect ${box(primitive.rect)} ${paint('fill', primitive.colour)}/>`;
    return primitive.kind === 'text' ? textElement(primitive, measure) : strokeElement(primitive);
  };
  const marks = figure.scene.marks.flatMap((mark) =>
    mark.kind === 'map'
      ? mapElements(mark, area)
      : strokesOf(mark, area, COLUMNS_PER_PIXEL).map(element),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${round(width * scale)}" height="${round(height * scale)}" viewBox="0 0 ${width} ${height}" font-family="${FONT_FAMILY}" stroke-linecap="round" stroke-linejoin="round" xml:space="preserve">`,
    `<clipPath id="plot-area"><rect ${box(area.rect)}/></clipPath>`,
    ...figure.primitives.map(element),
    '<g id="data" clip-path="url(#plot-area)">',
    ...marks,
    '</g>',

    '</svg>\n',
  ]
    .filter(Boolean)
    .join('\n');
}
