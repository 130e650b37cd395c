/** Writes the numbers that are read off a card. */
import { formatQuantity } from '../../../plot/axis/quantity.ts';
import type { Heading, LineLabel } from '../../../plot/readOff/readings.ts';

export const NO_VALUE = '–';

/** A result that is this small a share of the numbers that it comes from is their rounding error. */
const ROUNDING = 1e-12;

/** @param size The size of the numbers that the value was computed from, in its unit. */
export const withoutRounding = (value: number | null, size: number): number | null =>
  value !== null && Math.abs(value) < ROUNDING * size ? 0 : value;

/** @param spread Values that are a hundredth of this apart get enough digits to differ. */
export function amount(value: number | null, unit: string, spread = 0): string {
  if (value === null || !Number.isFinite(value)) return NO_VALUE;
  return formatQuantity(value, unit, Math.abs(spread) / 100 || Infinity);
}

/** An empty unit is unknown, and `1` is dimensionless. */
export function slopeUnit({ unit, xUnit }: Pick<LineLabel, 'unit' | 'xUnit'>): string {
  if (xUnit === '' || xUnit === '1') return unit;
  if (unit === xUnit) return '1';
  const divisor = /[ /^]/.test(xUnit) ? `(${xUnit})` : xUnit;
  return unit === '1' ? `${divisor}^-1` : `${unit}/${divisor}`;
}

/** Says what the statistics cover. */
export function scopeText({ range: [from, to], isZoomed, xUnit, frame }: Heading): string {
  const ends = [from, to].map((end) => amount(end, xUnit, to - from));
  return [isZoomed ? ends.join(' to ') : 'All in view', frame].filter(Boolean).join(', at ');
}
