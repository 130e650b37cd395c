/** Divides a wall among its panels, so that all their plots have the same room. */
import type { Size } from '../figure/figure.ts';
import type { Rect } from '../figure/primitives.ts';

export const MAX_COLUMNS = 8;
export const MAX_PANELS = 64;

/** This says which parts are drawn once, along the wall's edge, in place of once in each panel. */
export interface Shared {
  x: boolean;
  y: boolean;
  colourBar: boolean;
}

/** The room that each part takes at the screen's font size [px]. */
export const PART_SIZES: Record<keyof Shared, number> = { x: 34, y: 60, colourBar: 80 };

export interface Place {
  index: number;
  count: number;
  columns: number;
}

/** The shared parts that a panel draws, because it lies on that edge of the wall. */
export function partsOn({ index, count, columns }: Place, shared: Shared): Shared {
  return {
    x: shared.x && index + columns >= count,
    y: shared.y && index % columns === 0,
    colourBar: shared.colourBar && index % columns === columns - 1,
  };
}

const roomFor = (parts: Shared, part: keyof Shared): number => (parts[part] ? PART_SIZES[part] : 0);

/** The size of a rectangle without these parts. */
export function sizeWithout(parts: Shared, { width, height }: Size): Size {
  return {
    width: width - roomFor(parts, 'y') - roomFor(parts, 'colourBar'),
    height: height - roomFor(parts, 'x'),
  };
}

export function cellOf(place: Place, shared: Shared, wall: Size): Rect {
  const { index, count, columns } = place;
  const inner = sizeWithout(shared, wall);
  const width = Math.max(1, Math.floor(inner.width / columns));
  const height = Math.max(1, Math.floor(inner.height / Math.ceil(count / columns)));
  const parts = partsOn(place, shared);
  return {
    x: (index % columns) * width + roomFor(shared, 'y') - roomFor(parts, 'y'),
    y: Math.floor(index / columns) * height,
    width: width + roomFor(parts, 'y') + roomFor(parts, 'colourBar'),
    height: height + roomFor(parts, 'x'),
  };
}

/** The number of columns that makes panels of this shape largest. `aspect` is width over height. */
export function bestColumns(count: number, { width, height }: Size, aspect: number): number {
  const sizes = Array.from({ length: Math.max(1, Math.min(count, MAX_COLUMNS)) }, (_, i) =>
    Math.min(width / (i + 1) / aspect, height / Math.ceil(count / (i + 1))),
  );
  return sizes.indexOf(Math.max(...sizes)) + 1;
}
