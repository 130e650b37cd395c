import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkFormula } from '../../src/model/formula/check.ts';
import { FormulaError } from '../../src/model/formula/syntax.ts';
import { findTemplate } from '../../src/model/graphs/catalogue.ts';
import { isSameUnit } from '../../src/model/units/convert.ts';
import { parseUnit } from '../../src/model/units/parse.ts';

const SEEDED = { seed: 23, numRuns: 300 };

const check = (formula) =>
  checkFormula(formula, ({ name }) => {
    const graph = findTemplate(name);
    return graph ? { graph } : `There is no ${name}.`;
  });

function faultOf(formula) {
  try {
    check(formula);
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    return { message: error.message, at: formula.slice(error.span.from, error.span.to) };
  }
  return undefined;
}

const numberOf = (text) => check(`Q95 * (${text})`).step.b.step.value;

test.each([
  ['-2^2', -4],
  ['(-2)^2', 4],
  ['2^-1', 0.5],
  ['2^3^2', 512],
  ['2^-1^2', 0.5],
  ['- -2**2', 4],
  ['1 - 2 - 3', -4],
  ['8 / 4 / 2', 1],
  ['1 + 2 * 3^2', 19],
  ['2 × 3 − 1\u00a0+ .5e1', 10],
  ['1.5 [MA] / 3 [kA]', 500],
  ['sin(90 [deg])', 1],
  ['convert(1 [keV], "J") / 1.602176634e-16 [J]', 1],
  ['max(1, 2) + (3 > 2)', 3],
])('%s is %d', (text, value) => expect(numberOf(text)).toBeCloseTo(value, 12));

test.each([
  ['W / (P_OHM + P_AUX)', 'trace', 's'],
  ['IP * VLOOP', 'trace', 'W'],
  ['VLOOP / IP', 'trace', 'ohm'],
  ['derivative(IP)', 'trace', 'A/s'],
  ['integral(VLOOP)', 'trace', 'Wb'],
  ['derivative(W)', 'trace', 'W'],
  ['BT^2 / (2 * mu0)', 'trace', 'Pa'],
  ['NE * TE', 'profile', 'eV/m^3'],
  ['convert(NE * TE, "kPa") + PRESSURE', 'profile', 'Pa'],
  ['sqrt(VOLUME / R_GEO)', 'trace', 'm'],
  ['max(IP, 0)', 'trace', 'A'],
  ['max(TE)', 'trace', 'eV'],
  ['(MEP - PSI_AXIS) / (PSI_BOUNDARY - PSI_AXIS)', 'map', '1'],
  ['gradient(chord(PRESSURE_MAP, 1, 0, 2, 0))', 'profile', 'Pa/m'],
  ['spectrum(PROBES[“a”])', 'profile', 'T^2/Hz'],
  ['(IP / 1 [MA])^0.93', 'trace', '1'],
])('%s is a %s in %s', (formula, shape, unit) => {
  expect(check(formula)).toMatchObject({ shape, unit: { text: unit } });
});

test.each([
  ['IP + TE', 'IP + TE', 'IP is in A, but TE is in eV'],
  ['W / (P_OHM + IP)', '(P_OHM + IP)', 'P_OHM is in W, but IP is in A'],
  ['IP - 1e6', 'IP - 1e6', 'as in 1e6 [A]'],
  ['NE * TE + PRESSURE', 'NE * TE + PRESSURE', 'convert(PRESSURE, "eV/m^3")'],
  ['FLUX_CONSUMED - PSI_BOUNDARY', 'FLUX_CONSUMED - PSI_BOUNDARY', 'Wb/rad'],
  ['2 * log(IP)', 'log(IP)', 'Divide it by 1 [A]'],
  ['IP^0.93', 'IP^0.93', 'needs a plain number'],
  ['1 + ip', 'ip', 'is IP, in capitals'],
  ['lowpass(IP, 1 [s])', '1 [s]', 'needs Hz'],
  ['lowpass(TE, 1)', 'TE', 'needs a trace'],
  ['lowpass(IP)', 'lowpass(IP)', 'lowpass(trace, frequency)'],
  ['spectrogram(IP, 100)', '100', 'power of two'],
  ['TE + MEP', 'TE + MEP', 'units disagree'],
  ['TE * MEP', 'TE * MEP', 'do not combine'],
  ['2 * PBP', 'PBP', 'not a trace, a profile or a map'],
  ['IP * 1,5', 'IP * 1,5', 'A decimal takes a point'],
  ['IP - 1MA', 'M', 'in brackets'],
  ['IP * (1 + 2', '2', 'Unclosed'],
  ['IP * 2 [furlong]', '2 [furlong]', 'not a unit'],
  ['IP % 2', ' % ', 'no operator %'],
  ['IP.constructor', 'IP.constructor', 'Pick a signal'],
  ['constructor("x")', 'constructor("x")', 'no function constructor'],
  ['IP ? 1 : 2', 'IP ? 1 : 2', 'cannot be part'],
  ['2 + 2', '2 + 2', 'needs a graph'],
  [`IP${'+IP'.repeat(60)}`, undefined, '100 names'],
  [`IP${' '.repeat(500)}`, undefined, '500 characters'],
])('%s is refused at %s', (formula, at = formula, message) => {
  expect(faultOf(formula)).toEqual({ at, message: expect.stringContaining(message) });
});

test.each([
  ['2 * derivative(IP)', 'toroidal'],
  ['at(MEP, 1, 0) - PSI_AXIS', 'flux'],
  ['IP / NE_AVG', 'toroidal'],
  ['IP * VLOOP', undefined],
  ['abs(IP)', undefined],
  ['IP - 1 [MA]', undefined],
  ['max(Q)', undefined],
  ['W / P_OHM', undefined],
])('%s changes its sign with %s', (formula, sign) => expect(check(formula).sign).toBe(sign));

const KEYS = ['IP', 'W', 'P_OHM', 'BT', 'NE_AVG', 'TE_AXIS', 'PSI_AXIS', 'R_GEO', 'TAU_E', 'Q95'];
const unitOf = (key) => findTemplate(key).variables.find(({ variable }) => variable === 'y').unit;
const products = fc.array(fc.tuple(fc.constantFrom(...KEYS), fc.integer({ min: -3, max: 3 })), {
  minLength: 1,
  maxLength: 5,
});
const written = (factors) => factors.map(([key, power]) => `${key}^${power}`).join(' * ');
const unitText = (factors) => factors.map(([key, power]) => `(${unitOf(key)})^${power}`).join(' ');

test('the unit that is written for a product is the product of the units', () => {
  fc.assert(
    fc.property(products, (factors) => {
      const { text } = check(written(factors)).unit;
      expect(isSameUnit(text, unitText(factors)), text).toBe(true);
    }),
    SEEDED,
  );
});

test('two products can be added just where their dimensions agree', () => {
  const pairs = products.chain((a) =>
    fc.tuple(fc.constant(a), fc.oneof(products, fc.shuffledSubarray(a, { minLength: a.length }))),
  );
  fc.assert(
    fc.property(pairs, ([a, b]) => {
      const [first, second] = [a, b].map((each) => parseUnit(unitText(each)).powers.join());
      const fault = faultOf(`${written(a)} + ${written(b)}`);
      expect(fault?.message.startsWith('The units disagree') ?? false).toBe(first !== second);
    }),
    SEEDED,
  );
});

test('any text is either a formula or a fault at a place within it', () => {
  const piece = fc.constantFrom(
    ...`IP TE MEP 1 .5 1e 0 [ ] [A] ( ) , + - * / ^ ** < ? : . ! " ' "/a" "psi_n" at( max( remap( graph( chord( spectrum( negative( convert( this ; \\`.split(
      ' ',
    ),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 12 }), (pieces) => {
      const formula = pieces.join('');
      expect(formula).toContain(faultOf(formula)?.at ?? '');
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});
