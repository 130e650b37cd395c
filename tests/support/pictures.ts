import { expect, type Locator } from '@playwright/test';
import { PNG } from 'pngjs';

type Colour = number[];

/** Pixels to make assertions on. */
export class Picture {
  readonly width: number;
  readonly height: number;
  readonly #data: Uint8Array;

  constructor(png: Buffer) {
    ({ width: this.width, height: this.height, data: this.#data } = PNG.sync.read(png));
  }

  static async ofCanvas(canvas: Locator): Promise<Picture> {
    const address = await canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
    return new Picture(Buffer.from(address.split(',')[1], 'base64'));
  }

  /** Takes a screenshot. A view may replace its canvas meanwhile, and then the new one is taken. */
  static async ofScreen(element: Locator): Promise<Picture> {
    let png!: Buffer;
    await expect(async () => void (png = await element.screenshot())).toPass();
    return new Picture(png);
  }

  at(x: number, y: number): Colour {
    const start = 4 * (Math.round(y) * this.width + Math.round(x));
    return [...this.#data.subarray(start, start + 4)];
  }

  where(matches: (colour: Colour) => boolean): [number, number][] {
    const found: [number, number][] = [];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) if (matches(this.at(x, y))) found.push([x, y]);
    }
    return found;
  }

  /** The area of a filled map: the first run of colour along the middle row, and its column. */
  mapArea(): { left: number; top: number; width: number; height: number } {
    const run = (length: number, at: (i: number) => Colour): [number, number] => {
      const coloured = Array.from({ length }, (_, i) => isColoured(at(i)));
      const start = coloured.findIndex((_, i) => coloured.slice(i, i + 8).every(Boolean));
      return [start, coloured.indexOf(false, start) - start];
    };
    const [left, width] = run(this.width, (x) => this.at(x, this.height / 2));
    const [top, height] = run(this.height, (y) => this.at(left + width / 2, y));
    return { left, top, width, height };
  }

  /** The middle of the map's pixels of one colour, as fractions of the map from its bottom left. */
  placeInMap(colour: string): number[] {
    const { left, top, width, height } = this.mapArea();
    const [x, y] = centroid(this.where(isNear(colour)).filter(([across]) => across < left + width));
    return [(x + 0.5 - left) / width, 1 - (y + 0.5 - top) / height];
  }
}

export const isColoured = ([r, g, b, alpha]: Colour): boolean =>
  alpha > 200 && Math.max(r, g, b) - Math.min(r, g, b) > 50;

export function isNear(hex: string, tolerance = 12): (colour: Colour) => boolean {
  const wanted = [...Buffer.from(hex.slice(1), 'hex')];
  return (colour) =>
    colour[3] > 200 && wanted.every((channel, i) => Math.abs(channel - colour[i]) <= tolerance);
}

export const centroid = (pixels: number[][]): number[] =>
  [0, 1].map((axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length);
