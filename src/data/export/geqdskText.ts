/** Writes a G-EQDSK in the Fortran formats of EFIT: (6a8,3i4), (5e16.9) and (2i5). */
import type { Point } from '../../geometry/polygon.ts';
import { byRows } from '../../physics/grid/grid.ts';
import { scaled } from '../../physics/numerics/vectors.ts';
import { reportProgress } from '../supervision.ts';
import type { Equilibrium } from './equilibrium.ts';
import { milliseconds, type Stamp } from './names.ts';
import { cannotExport } from './refusals.ts';

const TITLE_COLUMNS = 48;
const NUMBER_COLUMNS = 16;
const NUMBERS_PER_LINE = 5;
/** Readers that split at spaces need a count to leave one of its five columns free. */
const MAX_OUTLINE_POINTS = 9999;

/** As in EFIT, the shot ends in column 32 and a short time in column 40. A long time displaces the name. */
function title({ shot, time }: Stamp, cocos: number): string {
  const convention = `COCOS=${String(cocos).padStart(2, '0')}`;
  const shotText = shot === undefined ? '' : ` #${shot}`;
  const timeText = time === undefined ? '' : ` ${milliseconds(time)}ms`;
  const stamp = shotText.padStart(8) + timeText.padStart(8);
  const titles = [`  SEPARATRIX  ${convention}  ${stamp}`, `${convention}${shotText}${timeText}`];
  return (titles.find(({ length }) => length <= TITLE_COLUMNS) ?? titles[1]).padEnd(TITLE_COLUMNS);
}

function number(value: number): string {
  if (!(Math.abs(value) < 9e99)) {
    throw cannotExport(`The equilibrium holds the number ${value}, which a G-EQDSK cannot.`);
  }
  // The exponent has only two digits.
  const [digits, exponent] = (Math.abs(value) < 1e-99 ? 0 : value).toExponential(9).split('e');
  return `${digits}E${exponent[0]}${exponent.slice(1).padStart(2, '0')}`.padStart(NUMBER_COLUMNS);
}

/** Each list of numbers starts on a new line. */
function lines(values: ArrayLike<number>): Buffer {
  const { length } = values;
  const bytes = Buffer.alloc(length * NUMBER_COLUMNS + Math.ceil(length / NUMBERS_PER_LINE));
  for (let k = 0, at = 0; k < length; k++) {
    const endsLine = (k + 1) % NUMBERS_PER_LINE === 0 || k === length - 1;
    at += bytes.write(number(values[k]) + (endsLine ? '\n' : ''), at, 'latin1');
  }
  reportProgress();
  return bytes;
}

const integers = (columns: number, values: number[]): string =>
  `${values.map((value) => ` ${value}`.padStart(columns)).join('')}\n`;

function thinned(outline: Point[]): Point[] {
  const stride = Math.ceil(outline.length / (MAX_OUTLINE_POINTS - 1));
  return outline.filter((_, k) => k % stride === 0 || k === outline.length - 1);
}

export function geqdskBytes(equilibrium: Equilibrium, stamp: Stamp): Uint8Array {
  const { grid, axis, psiAxis, psiBoundary, field, referenceRadius, ip } = equilibrium;
  const { f, pressure, psi, q, cocos, slopeSigns } = equilibrium;
  const slopes = (['ffprime', 'pprime'] as const).map((name) =>
    scaled(equilibrium[name], slopeSigns[name]),
  );
  const [boundary, limiter] = [equilibrium.boundary, equilibrium.limiter].map(thinned);
  // The middle is rounded, so that a grid that is even about Z = 0 is written so.
  const zMiddle = Number(((grid.zMin + grid.zMax) / 2).toFixed(12));
  const header = [
    [grid.rMax - grid.rMin, grid.zMax - grid.zMin, referenceRadius, grid.rMin, zMiddle],
    [...axis, psiAxis, psiBoundary, field],
    [ip, psiAxis, 0, axis[0], 0],
    [axis[1], 0, psiBoundary, 0, 0],
  ];
  const bytes = Buffer.concat([
    Buffer.from(title(stamp, cocos) + integers(4, [0, grid.nr, grid.nz])),
    ...[header.flat(), f, pressure, ...slopes, byRows(grid, psi, 1), q].map(lines),
    Buffer.from(integers(5, [boundary.length, limiter.length])),
    ...[boundary.flat(), limiter.flat()].map(lines),
  ]);
  // A small buffer shares its memory with others, and could not be handed to another thread.
  return new Uint8Array(bytes);
}
