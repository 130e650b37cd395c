/** A formula is typeset as outlines, which the canvas and SVG can both draw. */

export type Matrix = [number, number, number, number, number, number];

export interface Outline {
  path: string;
  matrix: Matrix;
  clip?: [x: number, y: number, width: number, height: number];
}

/** A formula is measured in em from the left end of its baseline, with y pointing down. */
export interface Formula {
  width: number;
  outlines: Outline[];
}
