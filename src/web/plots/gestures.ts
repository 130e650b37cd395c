/** Zooms and pans a plot with the pointer, the wheel and the keys. */
import type { Interval } from '../../model/graphs/arrays.ts';
import { panned, rangeBetween, toValue, zoomed } from '../../plot/axis/scale.ts';
import type { PlotArea, Rect } from '../../plot/figure/primitives.ts';

export type Point = [x: number, y: number];
export interface Zoom {
  x?: Interval;
  y?: Interval;
}

const DOUBLE_CLICK_MS = 300;
/** A shorter drag is a click, and a box thinner than this zooms one axis alone [px]. */
const MIN_DRAG = 8;
const WHEEL_PIXELS_PER_DOUBLING = 300;
const KEY_ZOOM = 1.5;
const KEY_PAN = 0.15;

export interface GestureHost {
  area: () => PlotArea | undefined;
  /**
   * This is false while the vertical range follows the data in view, as a trace's does until a box
   * is drawn.
   */
  movesVertically: () => boolean;
  /** A zoom of undefined resets the view. */
  onZoom: (zoom: Zoom | undefined) => void;
  onBox: (box: Rect | undefined) => void;
  onHover: (point: Point | undefined) => void;
  onClick: (x: number) => void;
  /** The wheel turned over the plot and scrolled the page instead. */
  onWheelIgnored: () => void;
}

const clamp = (value: number, min: number, max: number): number =>
  Math.min(Math.max(value, min), max);
const nearestInside = ([x, y]: Point, rect: Rect): Point => [
  clamp(x, rect.x, rect.x + rect.width),
  clamp(y, rect.y, rect.y + rect.height),
];

/** The zoom box between two points. A thin one takes the plot's whole height or width. */
function boxBetween(
  start: Point,
  end: Point,
  rect: Rect,
): { box: Rect; across: boolean; upwards: boolean } {
  const width = Math.abs(end[0] - start[0]);
  const height = Math.abs(end[1] - start[1]);
  const across = width >= MIN_DRAG;
  const upwards = height >= MIN_DRAG;
  const box = {
    ...rect,
    ...(across && { x: Math.min(start[0], end[0]), width }),
    ...(upwards && { y: Math.min(start[1], end[1]), height }),
  };
  return { box, across, upwards };
}

export function listenForGestures(
  element: HTMLElement,
  host: GestureHost,
  signal: AbortSignal,
): void {
  let drag: { start: Point; area: PlotArea; pans: boolean } | undefined;
  let pendingClick: number | undefined;
  function clickUnlessDoubled(x: number): void {
    clearTimeout(pendingClick);
    pendingClick = window.setTimeout(() => signal.aborted || host.onClick(x), DOUBLE_CLICK_MS);
  }
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ): void => element.addEventListener(name, listener, { signal, passive: false });

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function areaUnder(point: Point): PlotArea | undefined {
    const area = host.area();
    return area && nearestInside(point, area.rect).every((value, i) => value === point[i])
      ? area
      : undefined;
  }

  const move = (x: Interval, y: Interval): void =>
    host.onZoom(host.movesVertically() ? { x, y } : { x });
  const pan = ({ x, y }: PlotArea, dx: number, dy: number): void =>
    move(panned(x, dx), panned(y, dy));
  const zoom = ({ x, y }: PlotArea, pivot: Point, factor: number): void =>
    move(zoomed(x, pivot[0], factor), zoomed(y, pivot[1], factor));

  function endDrag(): void {
    drag = undefined;
    host.onBox(undefined);
  }

  on('pointerdown', (event) => {
    const start = pointOf(event);
    const area = areaUnder(start);
    if (!area || event.button > 1) return;
    drag = { start, area, pans: event.shiftKey || event.button === 1 };
    element.setPointerCapture(event.pointerId);
    host.onHover(undefined);
  });
  // The middle button would otherwise start the browser's own scrolling.
  on('mousedown', (event) => event.button === 1 && event.preventDefault());

  on('pointermove', (event) => {
    const point = pointOf(event);
    if (!drag) return host.onHover(areaUnder(point) && point);
    if (drag.pans) return pan(drag.area, point[0] - drag.start[0], point[1] - drag.start[1]);
    const { box, across, upwards } = boxBetween(
      drag.start,
      nearestInside(point, drag.area.rect),
      drag.area.rect,
    );
    host.onBox(across || upwards ? box : undefined);
  });

  on('pointerup', (event) => {
    if (drag && !drag.pans) {
      const { rect, x, y } = drag.area;
      const { box, across, upwards } = boxBetween(
        drag.start,
        nearestInside(pointOf(event), rect),
        rect,
      );
      if (!across && !upwards) clickUnlessDoubled(toValue(x, drag.start[0]));
      else {
        host.onZoom({
          ...(across && { x: rangeBetween(x, box.x, box.x + box.width) }),
          ...(upwards && { y: rangeBetween(y, box.y, box.y + box.height) }),
        });
      }
    }
    endDrag();
  });
  on('pointercancel', endDrag);
  on('pointerleave', () => host.onHover(undefined));
  on('dblclick', () => {
    clearTimeout(pendingClick);
    host.onZoom(undefined);
  });

  // On a page made of plots the wheel has to scroll; it zooms the plot that was clicked, or with Ctrl.
  on('wheel', (event) => {
    const pivot = pointOf(event);
    const area = areaUnder(pivot);
    if (!area) return;
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== element)
      return host.onWheelIgnored();
    event.preventDefault();
    zoom(area, pivot, 2 ** (clamp(event.deltaY, -300, 300) / WHEEL_PIXELS_PER_DOUBLING));
  });

  on('keydown', (event) => {
    const area = host.area();
    if (!area || event.ctrlKey || event.metaKey || event.altKey) return;
    const { x, y, width, height } = area.rect;
    const centre: Point = [x + width / 2, y + height / 2];
    const action = {
      ArrowLeft: () => pan(area, KEY_PAN * width, 0),
      ArrowRight: () => pan(area, -KEY_PAN * width, 0),
      ArrowUp: () => pan(area, 0, KEY_PAN * height),
      ArrowDown: () => pan(area, 0, -KEY_PAN * height),
      '+': () => zoom(area, centre, 1 / KEY_ZOOM),
      '=': () => zoom(area, centre, 1 / KEY_ZOOM),
      '-': () => zoom(area, centre, KEY_ZOOM),
      '0': () => host.onZoom(undefined),
      Escape: () => (drag ? endDrag() : element.blur()),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    // An Escape that ends a drag must not also close the view around the plot.
    if (drag) event.stopPropagation();
    action();
  });
}
