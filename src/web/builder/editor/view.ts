import { centreOf, type Box } from '../../../geometry/replica/boxes.ts';
import type { Position } from '../../../geometry/replica/curves.ts';

/** A place on the canvas, in CSS pixels from its top left corner. */
export interface Pixel {
  left: number;
  top: number;
}

export interface View {
  /** The scale, in pixels for each millimetre. */
  zoom: number;
  /** Where R = Z = 0 lies, in pixels from the bottom left corner. */
  panX: number;
  panY: number;
  width: number;
  height: number;
  /**
   * The lowest zoom that is allowed. It is below `ZOOM.min` once a large machine has been fitted.
   */
  minZoom: number;
}

export const ZOOM = { min: 0.1, max: 15, step: 0.05, initial: 1 };
export const GRID_STEP = 50;
/** Panning shows this much of negative R [mm]. */
const BEYOND_AXIS = 50;
const FIT_MARGIN = 56;

export const HOME_PAN = { panX: BEYOND_AXIS, panY: BEYOND_AXIS };
export const INITIAL_VIEW: View = {
  zoom: ZOOM.initial,
  ...HOME_PAN,
  width: 800,
  height: 600,
  minZoom: ZOOM.min,
};

export const toPixel = ({ zoom, panX, panY, height }: View, { x, y }: Position): Pixel => ({
  left: panX + x * zoom,
  top: height - panY - y * zoom,
});

export const toPosition = ({ zoom, panX, panY, height }: View, { left, top }: Pixel): Position => ({
  x: (left - panX) / zoom,
  y: (height - panY - top) / zoom,
});

/** A fitted view may start beyond the limit; it then goes no further. */
const limitPan = (before: View, after: View): View => ({
  ...after,
  panX: Math.min(after.panX, Math.max(BEYOND_AXIS * after.zoom, before.panX)),
});

export const panned = (view: View, right: number, down: number): View =>
  limitPan(view, { ...view, panX: view.panX + right, panY: view.panY - down });

export function zoomed(
  view: View,
  wanted: number,
  about: Pixel = { left: view.width / 2, top: view.height / 2 },
): View {
  const zoom = Math.min(ZOOM.max, Math.max(view.minZoom, wanted));
  const { x, y } = toPosition(view, about);
  return limitPan(view, {
    ...view,
    zoom,
    panX: about.left - x * zoom,
    panY: view.height - about.top - y * zoom,
  });
}

export function fitted(view: View, box: Box, mostZoom = ZOOM.max): View {
  const room = (pixels: number): number => Math.max(pixels - 2 * FIT_MARGIN, pixels / 2);
  const zoom = Math.min(
    mostZoom,
    room(view.width) / (box.maxX - box.minX),
    room(view.height) / (box.maxY - box.minY),
  );
  const { x, y } = centreOf(box);
  return {
    ...view,
    zoom,
    panX: view.width / 2 - x * zoom,
    panY: view.height / 2 - y * zoom,
    minZoom: Math.min(view.minZoom, zoom),
  };
}

/** The smallest of 50, 100, 500, 1000… mm that spans `pixels`. */
export function gridStep({ zoom }: View, pixels: number): number {
  let step = GRID_STEP;
  for (let factor = 2; step * zoom < pixels; factor = 10 / factor) step *= factor;
  return step;
}

/** The multiples of `step` that are in sight. */
export function gridLines(view: View, step: number): { xs: number[]; ys: number[] } {
  const from = toPosition(view, { left: 0, top: view.height });
  const to = toPosition(view, { left: view.width, top: 0 });
  const multiples = (low: number, high: number): number[] => {
    const first = Math.ceil(low / step);
    return Array.from(
      { length: Math.floor(high / step) - first + 1 },
      (_, i) => (first + i) * step,
    );
  };
  return { xs: multiples(from.x, to.x), ys: multiples(from.y, to.y) };
}
