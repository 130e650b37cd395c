/**
 * A figure is drawn from these primitives. Their positions are in CSS pixels from its top left
 * corner.
 */
import type { Scale } from '../axis/scale.ts';
import type { RichText } from '../text/richText.ts';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PlotArea {
  rect: Rect;
  x: Scale;
  y: Scale;
}

/**
 * A stroke is a path or a set of dots. `points` holds x, y pairs, and a NaN pair breaks a path. A
 * dense path zigzags from left to right, one pixel at a time.
 */
export type Stroke =
  | {
      kind: 'path';
      points: number[];
      colour: string;
      width: number;
      dash: number[];
      isDense?: boolean;
    }
  | { kind: 'dots'; points: number[]; colour: string; width: number };

export interface TextPrimitive {
  kind: 'text';
  text: RichText;
  /** The anchor is at the text's middle height, and at the end or the middle that `align` names. */
  x: number;
  y: number;
  align: 'start' | 'middle' | 'end';
  size: number;
  colour: string;
  /** The text is rotated so that it reads upwards. */
  isRotated?: boolean;
}

export type Primitive = Stroke | TextPrimitive | { kind: 'rect'; rect: Rect; colour: string };

/** The distance from the middle of a line of text down to its baseline [em]. */
export const BASELINE = 0.36;
export const ALIGN_SHIFT = { start: 0, middle: 0.5, end: 1 };

export function inflate({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function hairlines(points: number[], colour: string, dash: number[] = []): Stroke {
  return { kind: 'path', points, colour, width: 1, dash };
}

export function outline(rect: Rect, colour: string): Stroke {
  const { x, y, width, height } = inflate(rect, 0.5);
  return hairlines([x, y, x + width, y, x + width, y + height, x, y + height, x, y], colour);
}

/** The centre of the pixel that holds a coordinate, where a hairline is sharp. */
export const crisp = (coordinate: number): number => Math.floor(coordinate) + 0.5;
