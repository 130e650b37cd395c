/** Carries units through a formula. All values are in SI units, or in eV, so no factor is carried. */
import type { AxisNote } from '../graphs/arrays.ts';
import { conversion, standardUnit } from '../units/convert.ts';
import { BASES, parseUnit } from '../units/parse.ts';

export interface FormulaUnit extends Pick<AxisNote, 'assumed'> {
  text: string;
  /** The power of each base unit. A unit that is missing or not understood has none. */
  powers?: number[];
}

const powersOf = (text: string): number[] => parseUnit(text)!.powers;

export const knownUnit = (text: string): FormulaUnit => ({
  text,
  powers: powersOf(text),
  assumed: false,
});

export const ONE = knownUnit('1');
export const SECOND = knownUnit('s');
export const HERTZ = knownUnit('Hz');

const DERIVED = ['V', 'W', 'J', 'T', 'Wb', 'Pa', 'ohm', 'H'].map(knownUnit);

type Factor = [symbol: string, power: number];

function written(factors: Factor[]): string {
  const raised = ([symbol, power]: Factor): string => (power === 1 ? symbol : `${symbol}^${power}`);
  const above = factors.filter(([, power]) => power > 0);
  if (above.length === 0) return factors.map(raised).join(' ') || '1';
  const below = factors.filter(([, power]) => power < 0);
  return [
    above.map(raised).join(' '),
    ...below.map(([name, power]) => raised([name, -power])),
  ].join('/');
}

/** Writes a unit with as few symbols as one derived unit allows, such as Pa/m. */
function textOf(powers: number[]): string {
  const inBases = (rest: number[]): Factor[] =>
    BASES.map((base, i): Factor => [base, rest[i]])
      .filter(([, power]) => power !== 0)
      .reverse();
  const spellings = DERIVED.flatMap(({ text, powers: own }) =>
    [1, -1, 2, -2, 0.5].map((times): Factor[] => [
      [text, times],
      ...inBases(powers.map((power, i) => power - times * own![i])),
    ]),
  );
  const cost = (factors: Factor[]): number =>
    factors.reduce((sum, [, power]) => sum + 10 + Math.abs(power), 0);
  const shortest = spellings.reduce(
    (best, next) => (cost(next) < cost(best) ? next : best),
    inBases(powers),
  );
  return standardUnit(written(shortest));
}

/** Returns the unit that a formula has for `text`, and the factor that takes values to it. */
export function readUnit(text: string, assumed = false): { unit: FormulaUnit; factor: number } {
  const parsed = parseUnit(text);
  if (!parsed) return { unit: { text, assumed }, factor: 1 };
  const { powers } = parsed;
  const { times, over } = conversion(text, textOf(powers))!;
  return {
    unit: { text: times === over ? text : textOf(powers), powers, assumed },
    factor: times / over,
  };
}

/** Returns the unit of a · bⁿ. */
export function productUnit(a: FormulaUnit, b: FormulaUnit, n = 1): FormulaUnit {
  const assumed = a.assumed || b.assumed;
  if (isPlainNumber(b)) return { ...a, assumed };
  if (isPlainNumber(a) && n === 1) return { ...b, assumed };
  if (!a.powers || !b.powers) return { text: '', assumed };
  const powers = a.powers.map((power, i) => power + n * b.powers![i] + 0);
  return { text: textOf(powers), powers, assumed };
}

export const isPlainNumber = ({ powers }: FormulaUnit): boolean =>
  !!powers?.every((power) => power === 0);

/** A unit that is not understood may be any other, though two such units must be written alike. */
export function mayBeSame(a: FormulaUnit, b: FormulaUnit): boolean {
  if (a.powers && b.powers) return a.powers.every((power, i) => power === b.powers![i]);
  return !!(a.powers ?? b.powers) || !a.text || !b.text || a.text === b.text;
}

/** Returns the factor between two units of one quantity, such as eV/m³ and Pa, or Wb and Wb/rad. */
export function factorBetween(from: FormulaUnit, to: FormulaUnit): number | undefined {
  const direct = conversion(from.text, to.text);
  if (direct) return direct.times / direct.over;
  if (!from.powers || !to.powers) return undefined;
  const electronvolts = from.powers[BASES.indexOf('eV')] - to.powers[BASES.indexOf('eV')];
  if (!mayBeSame(productUnit(from, knownUnit('J/eV'), electronvolts), to)) return undefined;
  return conversion('eV', 'J')!.times ** electronvolts;
}

/** Says what a value is measured in, as the end of a clause. */
export const measuredIn = (unit: FormulaUnit): string =>
  isPlainNumber(unit) ? 'has no unit' : `is in ${unit.text}`;
