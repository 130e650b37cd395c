import Flatbush from 'flatbush';
import type { Position } from './curves.ts';

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export function boxOf(points: readonly Position[]): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { x, y } of points) {
    box.minX = Math.min(box.minX, x);
    box.minY = Math.min(box.minY, y);
    box.maxX = Math.max(box.maxX, x);
    box.maxY = Math.max(box.maxY, y);
  }
  return box;
}

export const cornersOf = ({ minX, minY, maxX, maxY }: Box): Position[] => [
  { x: minX, y: minY },
  { x: maxX, y: minY },
  { x: maxX, y: maxY },
  { x: minX, y: maxY },
];

export const centreOf = ({ minX, minY, maxX, maxY }: Box): Position => ({
  x: (minX + maxX) / 2,
  y: (minY + maxY) / 2,
});

export const grown = ({ minX, minY, maxX, maxY }: Box, margin: number): Box => ({
  minX: minX - margin,
  minY: minY - margin,
  maxX: maxX + margin,
  maxY: maxY + margin,
});

export const union = (a: Box, b: Box): Box => ({
  minX: Math.min(a.minX, b.minX),
  minY: Math.min(a.minY, b.minY),
  maxX: Math.max(a.maxX, b.maxX),
  maxY: Math.max(a.maxY, b.maxY),
});

export const holdsPoint = (box: Box, { x, y }: Position, margin = 0): boolean =>
  x >= box.minX - margin &&
  x <= box.maxX + margin &&
  y >= box.minY - margin &&
  y <= box.maxY + margin;

export const holdsBox = (outer: Box, inner: Box): boolean =>
  inner.minX >= outer.minX &&
  inner.maxX <= outer.maxX &&
  inner.minY >= outer.minY &&
  inner.maxY <= outer.maxY;

export const boxesMeet = (a: Box, b: Box): boolean =>
  a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

/** Returns a search for the indices of the boxes that meet a given one. */
export function indexBoxes(boxes: readonly Box[]): (box: Box) => number[] {
  if (boxes.length === 0) return () => [];
  const index = new Flatbush(boxes.length);
  for (const { minX, minY, maxX, maxY } of boxes) index.add(minX, minY, maxX, maxY);
  index.finish();
  return ({ minX, minY, maxX, maxY }) => index.search(minX, minY, maxX, maxY);
}
