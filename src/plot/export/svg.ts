/** Writes a figure as SVG. Text stays text, and contours and lines become paths. */
import { rgb } from 'd3-color';
import type { Figure, Size } from '../figure/figure.ts';
import {
  ALIGN_SHIFT,
  BASELINE,
  type Rect,
  type Stroke,
  type TextPrimitive,
} from '../figure/primitives.ts';
import { FONT_FAMILY, runWidth, textWidth, type Measure } from '../text/measure.ts';
import { SCRIPT_DROP, SCRIPT_SIZE, type RichText } from '../text/richText.ts';
import type { Formula } from '../text/formula.ts';
import { dataShapes, pathData, round, type Shape } from './shapes.ts';
import type { Sheet } from './sheet.ts';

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

function element(shape: Shape, measure: Measure): string {
  if (shape.kind === 'rect') return `<rect ${box(shape.rect)} ${paint('fill', shape.colour)}/>`;
  if (shape.kind === 'text') return textElement(shape, measure);
  if (shape.kind !== 'region') return strokeElement(shape);
  const data = pathData(shape.points);
  return data && `<path d="${data}" fill-rule="evenodd" ${paint('fill', shape.colour)}/>`;
}

/** `suffix` sets this figure's ids apart from those of the others in its file. */
function figureElements(figure: Figure, suffix: string, measure: Measure): string[] {
  return [
    `<clipPath id="plot-area${suffix}"><rect ${box(figure.area.rect)}/></clipPath>`,
    ...figure.primitives.map((primitive) => element(primitive, measure)),
    `<g id="data${suffix}" clip-path="url(#plot-area${suffix})">`,
    ...dataShapes(figure).map((shape) => element(shape, measure)),
    '</g>',
  ];
}

function svgFile({ width, height }: Size, scale: number, elements: string[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${round(width * scale)}" height="${round(height * scale)}" viewBox="0 0 ${width} ${height}" font-family="${FONT_FAMILY}" stroke-linecap="round" stroke-linejoin="round" xml:space="preserve">`,
    ...elements.filter(Boolean),
    '</svg>\n',
  ].join('\n');
}

export function toSvg(figure: Figure, scale: number, measure: Measure): string {
  return svgFile(figure, scale, figureElements(figure, '', measure));
}

export function sheetToSvg(sheet: Sheet, measure: Measure): string {
  const { width, height, background, panels, overlay } = sheet;
  return svgFile(sheet, 1, [
    element({ kind: 'rect', rect: { x: 0, y: 0, width, height }, colour: background }, measure),
    ...panels.flatMap(({ figure, x, y }, index) => [
      `<g id="panel-${index + 1}" transform="translate(${round(x)} ${round(y)})">`,
      ...figureElements(figure, `-${index + 1}`, measure),
      '</g>',
    ]),
    ...overlay.map((primitive) => element(primitive, measure)),
  ]);
}
