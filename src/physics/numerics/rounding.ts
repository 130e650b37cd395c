/** Rounds to this many significant digits. */
export const toDigits = (value: number, digits: number): number =>
  Number(value.toPrecision(digits));

/** The nearest of 1, 2 and 5 times a power of ten. */
export function roundFigure(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  const leading = value / decade;
  return toDigits(decade * (leading < 1.4 ? 1 : leading < 3.2 ? 2 : leading < 7 ? 5 : 10), 1);
}
