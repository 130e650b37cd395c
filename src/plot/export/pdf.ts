/** Writes a sheet as a PDF of vector graphics, with its text in embedded fonts. */
import { sum } from 'd3-array';
import { rgb } from 'd3-color';
import PDFDocument from 'pdfkit';
import { toBlob } from 'pdfkit/output';
import { ALIGN_SHIFT, BASELINE, type Rect, type TextPrimitive } from '../figure/primitives.ts';
import type { Formula } from '../text/formula.ts';
import { SCRIPT_DROP, SCRIPT_SIZE } from '../text/richText.ts';
import { inFonts, registerFonts, type FontRun } from './pdfFonts.ts';
import { dataShapes, pathData, type Shape } from './shapes.ts';
import type { Sheet } from './sheet.ts';

type Pdf = PDFKit.PDFDocument;

/** A CSS pixel is 1/96 inch, and a point 1/72. */
const POINTS_PER_PIXEL = 0.75;

const addRect = (pdf: Pdf, { x, y, width, height }: Rect): Pdf => pdf.rect(x, y, width, height);

function drawFormula(pdf: Pdf, { outlines }: Formula, x: number, y: number, size: number): void {
  for (const { path, matrix, clip } of outlines) {
    pdf.save().transform(size, 0, 0, size, x, y);
    if (clip) pdf.rect(...clip).clip();
    pdf
      .transform(...matrix)
      .path(path)
      .fill()
      .restore();
  }
}

function drawText(pdf: Pdf, { text, size, align, isRotated, ...at }: TextPrimitive): void {
  const runs = inFonts(pdf, text);
  const styled = (run: FontRun): Pdf =>
    pdf.font(run.font).fontSize(run.script ? size * SCRIPT_SIZE : size);
  const widthOf = (run: FontRun): number =>
    run.formula ? run.formula.width * size : styled(run).widthOfString(run.text);
  pdf.translate(at.x, at.y);
  if (isRotated) pdf.rotate(-90);
  let x = -ALIGN_SHIFT[align] * sum(runs, widthOf);
  for (const run of runs) {
    const y = size * (BASELINE + (run.script ? SCRIPT_DROP[run.script] : 0));
    if (run.formula) drawFormula(pdf, run.formula, x, y, size);
    else
      styled(run).text(run.text, x, y, {
        lineBreak: false,
        baseline: 'alphabetic',
        oblique: run.italic,
      });
    x += widthOf(run);
  }
}

function draw(pdf: Pdf, shape: Shape): void {
  const colour = rgb(shape.colour);
  if (colour.opacity === 0 || ('points' in shape && shape.points.length === 0)) return;
  const paint = colour.formatHex();
  pdf.save().fillColor(paint, colour.opacity);
  if (shape.kind === 'text') drawText(pdf, shape);
  else if (shape.kind === 'rect') addRect(pdf, shape.rect).fill();
  else if (shape.kind === 'region') pdf.path(pathData(shape.points)).fill('even-odd');
  else if (shape.kind === 'dots') {
    const { points, width } = shape;
    for (let i = 0; i < points.length; i += 2) pdf.circle(points[i], points[i + 1], width / 2);
    pdf.fill();
  } else {
    pdf.strokeColor(paint, colour.opacity).lineWidth(shape.width);
    // PDFKit takes a whole pattern, although its types allow only one length.
    if (shape.dash.length > 0) pdf.dash(shape.dash as unknown as number, {});
    pdf.path(pathData(shape.points)).stroke();
  }
  pdf.restore();
}

export async function toPdf({ width, height, background, panels, overlay }: Sheet): Promise<Blob> {
  const pdf = new PDFDocument({
    size: [width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL],
    margin: 0,
    // An empty name stops PDFKit from asking for Helvetica, which has no Greek.
    font: '',
    info: { Creator: 'Separatrix' },
  });
  const file = toBlob(pdf);
  await registerFonts(pdf);
  pdf.scale(POINTS_PER_PIXEL).lineCap('round').lineJoin('round');
  draw(pdf, { kind: 'rect', rect: { x: 0, y: 0, width, height }, colour: background });
  for (const { figure, x, y } of panels) {
    pdf.save().translate(x, y);
    for (const primitive of figure.primitives) draw(pdf, primitive);
    addRect(pdf, figure.area.rect).clip();
    for (const shape of dataShapes(figure)) draw(pdf, shape);
    pdf.restore();
  }
  for (const primitive of overlay) draw(pdf, primitive);
  pdf.end();
  return file;
}
