/** What is painted around the shapes: the grid, the plasma outline, and the tool in hand. */
import type { Graphics } from 'pixi.js';
import { boxOf, cornersOf } from '../../../geometry/replica/boxes.ts';
import type { Position } from '../../../geometry/replica/curves.ts';
import type { PlasmaShape } from '../../../geometry/plasmaShape.ts';
import { plasmaOutline } from '../../../geometry/replica/plasmaOutline.ts';
import type { Shape } from '../../../model/replica/replica.ts';
import { closesPolygon, pointsAfterClick } from '../editor/building.ts';
import { selectionBoxOf, handlesOf } from '../editor/handles.ts';
import type { Tool } from '../editor/state.ts';
import { gridLines, gridStep, toPixel, type View } from '../editor/view.ts';
import type { Solved } from '../plasma/solving.ts';
import { scaled } from './paint.ts';
import type { Palette } from './palette.ts';

const MIN_GRID_PIXELS = 16;
const HANDLE_PIXELS = 4;

/** Paints the grid, in screen pixels. */
export function paintGrid(
  graphics: Graphics,
  view: View,
  showsGrid: boolean,
  palette: Palette,
): void {
  function rule(xs: number[], ys: number[], colour: string): void {
    for (const x of xs)
      graphics.rect(Math.round(toPixel(view, { x, y: 0 }).left), 0, 1, view.height);
    for (const y of ys) graphics.rect(0, Math.round(toPixel(view, { x: 0, y }).top), view.width, 1);
    graphics.fill(colour);
  }
  const { xs, ys } = gridLines(view, gridStep(view, MIN_GRID_PIXELS));
  if (showsGrid) rule(xs, ys, palette.grid);
  rule([0], [0], palette.axis);
}

export function paintPlasma(
  graphics: Graphics,
  shape: PlasmaShape,
  zoom: number,
  filled: boolean,
  palette: Palette,
): void {
  const outline = plasmaOutline(shape);
  if (filled) graphics.poly(scaled(outline, zoom)).fill({ color: palette.plasma, alpha: 0.08 });
  for (let i = 0; i + 3 < outline.length; i += 4)
    graphics.poly(scaled(outline.slice(i, i + 3), zoom), false);
  graphics.stroke({ color: palette.plasma, width: 1.5 });
}

export function paintEquilibrium(
  graphics: Graphics,
  { surfaces, separatrix, axis, xPoints }: Solved,
  zoom: number,
  palette: Palette,
): void {
  const pixelsAMetre = 1000 * zoom;
  const inPixels = (line: readonly number[]): number[] =>
    line.map((metres, i) => (i % 2 ? -metres : metres) * pixelsAMetre);
  for (const line of surfaces) graphics.poly(inPixels(line), false);
  graphics.stroke({ color: palette.flux, pixelLine: true });
  for (const line of separatrix) graphics.poly(inPixels(line), false);
  for (const [x, y] of xPoints.map(inPixels)) graphics.circle(x, y, HANDLE_PIXELS);
  graphics.stroke({ color: palette.separatrix, width: 2, join: 'bevel' });
  const [x, y] = inPixels(axis);
  graphics.circle(x, y, HANDLE_PIXELS - 1).fill(palette.separatrix);
}

function paintKnob(
  graphics: Graphics,
  { x, y }: Position,
  zoom: number,
  form: 'round' | 'square' | 'solid',
  palette: Palette,
): void {
  const left = x * zoom;
  const top = -y * zoom;
  if (form === 'square')
    graphics.rect(left - HANDLE_PIXELS, top - HANDLE_PIXELS, 2 * HANDLE_PIXELS, 2 * HANDLE_PIXELS);
  else graphics.circle(left, top, HANDLE_PIXELS);
  graphics
    .fill(form === 'solid' ? palette.selection : palette.background)
    .stroke({ color: palette.selection, width: 1.5 });
}

export function paintHandles(
  graphics: Graphics,
  selected: readonly Shape[],
  zoom: number,
  palette: Palette,
): void {
  const frame = selectionBoxOf(selected, zoom);
  const line = { color: palette.selection, alpha: 0.55, width: 1 };
  if (frame) graphics.poly(scaled(cornersOf(frame), zoom)).stroke(line);
  for (const handle of handlesOf(selected, zoom).toReversed()) {
    if (handle.kind === 'rotate')
      graphics
        .poly(scaled([{ x: frame!.maxX, y: handle.at.y }, handle.at], zoom), false)
        .stroke(line);
    const isHollow = handle.kind === 'point' && !handle.isCurveControl;
    paintKnob(
      graphics,
      handle.at,
      zoom,
      handle.kind === 'resize' ? 'square' : isHollow ? 'round' : 'solid',
      palette,
    );
  }
}

export function paintTool(
  graphics: Graphics,
  tool: Tool,
  cursor: Position | undefined,
  zoom: number,
  palette: Palette,
): void {
  if (tool.name === 'selecting') {
    graphics
      .poly(scaled(cornersOf(boxOf([tool.from, tool.to])), zoom))
      .fill({ color: palette.selection, alpha: 0.08 })
      .stroke({ color: palette.selection, width: 1 });
  }
  if (tool.name !== 'building') return;
  const closes = cursor !== undefined && closesPolygon(tool, cursor, zoom);
  const points = cursor && !closes ? pointsAfterClick(tool, cursor) : tool.points;
  const isClosed = closes || points.length > tool.points.length + 1;
  if (points.length > 1)
    graphics
      .poly(scaled(points, zoom), isClosed)
      .stroke({ color: palette[tool.element], width: 2, join: 'bevel' });
  for (const [index, point] of points.entries())
    paintKnob(graphics, point, zoom, closes && index === 0 ? 'solid' : 'round', palette);
}
