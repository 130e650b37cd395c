/** Scenarios and sweeps are in SI units, and their pages show the multiples that physicists use. */
import { toDigits } from '../../physics/numerics/rounding.ts';
import { withMinus } from '../../plot/axis/quantity.ts';

const MULTIPLES: Partial<Record<string, [unit: string, size: number]>> = {
  A: ['MA', 1e6],
  W: ['MW', 1e6],
  J: ['MJ', 1e6],
  'm^-3': ['10¹⁹ m⁻³', 1e19],
};

export interface Measure {
  label: string;
  unit: string;
}

export const shownUnit = ({ unit }: Measure): string => MULTIPLES[unit]?.[0] ?? unit;

const sizeOf = ({ unit }: Measure): number => MULTIPLES[unit]?.[1] ?? 1;

/** The rounding undoes the error of floats, so that 1.1 MA is 1100000 A. */
export const toShown = (measure: Measure, value: number): number =>
  toDigits(value / sizeOf(measure), 12);
export const fromShown = (measure: Measure, value: number): number =>
  toDigits(value * sizeOf(measure), 12) + 0;

export const withUnit = (measure: Measure): string =>
  measure.unit ? `${measure.label} (${shownUnit(measure)})` : measure.label;

export function shownNumber(value: number, digits = 4): string {
  const rounded = toDigits(value, digits);
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e6);
  return withMinus(isPlain ? String(rounded) : rounded.toExponential().replace('+', ''));
}

export const shownValue = (measure: Measure, value: number): string =>
  `${shownNumber(toShown(measure, value))} ${shownUnit(measure)}`.trim();
