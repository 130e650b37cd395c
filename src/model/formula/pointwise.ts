/** The operators and functions that act on each sample alone. */
import type { Call, FormulaFunction } from './call.ts';
import { numberOf, type Pointwise, type Result, type Term } from './term.ts';
import {
  factorBetween,
  isPlainNumber,
  knownUnit,
  mayBeSame,
  measuredIn,
  ONE,
  productUnit,
  readUnit,
  type FormulaUnit,
} from './units.ts';

type Nature = Pick<Result, 'unit' | 'sign'>;

const RADIAN = knownUnit('rad');
/** The result of two operands has the shape that comes later here. */
const SHAPES = ['number', 'trace', 'profile', 'map'] as const;

const operand = (call: Call, index: number): Term => call.term(index, ...SHAPES);

function checkCoordinates(call: Call, a: Term, b: Term): void {
  if ([a, b].some(({ shape }) => shape === 'number' || shape === 'trace')) return;
  if (a.shape !== b.shape)
    call.refuse(`${a.text} is a ${a.shape} and ${b.text} a ${b.shape}, so they do not combine.`);
  for (const axis of ['radial', 'r', 'z'] as const) {
    const [first, second] = [a.coordinates[axis], b.coordinates[axis]];
    if (first?.label === undefined || second?.label === undefined) continue;
    if (first.unit === second.unit && (axis !== 'radial' || first.label === second.label)) continue;
    const advice = a.shape === 'profile' ? ' Bring them to one with remap().' : '';
    call.refuse(`${a.text} and ${b.text} have different coordinates.${advice}`);
  }
}

function applied(call: Call, apply: Pointwise, nature: Nature, a: Term, b?: Term): Result {
  if (b) checkCoordinates(call, a, b);
  const rank = ({ shape }: Term): number => SHAPES.findIndex((each) => each === shape);
  const { shape, coordinates, coordinateOf } = b && rank(b) > rank(a) ? b : a;
  const result = { shape, coordinates, coordinateOf, ...nature };
  if (shape !== 'number') return { ...result, step: { name: 'pointwise', apply, a, b } };
  const value = apply(numberOf(a)!, b ? numberOf(b)! : 0);
  if (!Number.isFinite(value)) call.refuse('This is not a finite number.');
  return { ...result, step: { name: 'number', value } };
}

/** Returns the unit that two operands must share. A bare zero is zero in any unit. */
function sharedUnit(call: Call, a: Term, b: Term): FormulaUnit {
  const isBareZero = (term: Term): boolean => numberOf(term) === 0 && isPlainNumber(term.unit);
  if (isBareZero(a) || isBareZero(b)) return isBareZero(a) ? b.unit : a.unit;
  if (mayBeSame(a.unit, b.unit)) {
    const [known, other] = a.unit.powers ? [a, b] : [b, a];
    if (known.shape === 'number' && !other.unit.powers && isPlainNumber(known.unit))
      return other.unit;
    return { ...known.unit, assumed: a.unit.assumed || b.unit.assumed || !other.unit.powers };
  }
  const [bare, measured] = a.shape === 'number' ? [a, b] : [b, a];
  let advice = '';
  if (bare.shape === 'number' && isPlainNumber(bare.unit))
    advice = ` Give the number its unit, as in ${bare.text} [${measured.unit.text}].`;
  else if (factorBetween(b.unit, a.unit))
    advice = ` Write convert(${b.text}, "${a.unit.text}") if they are one quantity.`;
  return call.refuse(
    `The units disagree: ${a.text} ${measuredIn(a.unit)}, but ${b.text} ${measuredIn(b.unit)}.${advice}`,
  );
}

function binary(
  apply: Pointwise,
  natureOf: (call: Call, a: Term, b: Term) => Nature,
): FormulaFunction['check'] {
  return (call) => {
    const [a, b] = [operand(call, 0), operand(call, 1)];
    return applied(call, apply, natureOf(call, a, b), a, b);
  };
}

const ofSum = (call: Call, a: Term, b: Term): Nature => ({
  unit: sharedUnit(call, a, b),
  sign: a.sign === b.sign ? a.sign : undefined,
});

const ofProduct =
  (exponent: number) =>
  (_call: Call, a: Term, b: Term): Nature => ({
    unit: productUnit(a.unit, b.unit, exponent),
    sign: a.sign && b.sign ? undefined : (a.sign ?? b.sign),
  });

function ofComparison(call: Call, a: Term, b: Term): Nature {
  sharedUnit(call, a, b);
  return { unit: ONE };
}

function checkPlain(call: Call, { unit, text }: Term, isAngle = false): void {
  if (mayBeSame(unit, ONE) || (isAngle && mayBeSame(unit, RADIAN))) return;
  call.refuse(
    `${text} ${measuredIn(unit)}, but this needs a plain number. Divide it by 1 [${unit.text}].`,
  );
}

function raisedUnit(call: Call, base: Term, exponent: number | undefined): FormulaUnit {
  const staysWhole = base.unit.powers?.every((power) => Number.isInteger(2 * power * exponent!));
  if (exponent === undefined || !staysWhole) checkPlain(call, base);
  return productUnit(ONE, base.unit, exponent ?? 0);
}

function ofPower(call: Call, base: Term, exponent: Term): Nature {
  checkPlain(call, exponent);
  const isOdd = Math.abs(numberOf(exponent)! % 2) === 1;
  return { unit: raisedUnit(call, base, numberOf(exponent)), sign: isOdd ? base.sign : undefined };
}

/** A gap in either operand is a gap in the result, which `apply` alone would not give. */
const keepingGaps =
  (apply: Pointwise): Pointwise =>
  (a, b) =>
    Number.isNaN(a) || Number.isNaN(b) ? NaN : apply(a, b);

function unary(
  help: string,
  apply: (value: number) => number,
  natureOf: (call: Call, term: Term) => Nature,
): FormulaFunction {
  return {
    parameters: ['x'],
    help,
    check(call) {
      const term = operand(call, 0);
      return applied(call, apply, natureOf(call, term), term);
    },
  };
}

const ofPlain =
  (unit: FormulaUnit, isAngle = false) =>
  (call: Call, term: Term): Nature => {
    checkPlain(call, term, isAngle);
    return { unit };
  };

/** Multiplies a term by a factor, and gives it another unit. */
export const rescaled = (term: Term, factor: number, unit: FormulaUnit): Result => {
  const value = numberOf(term);
  if (value !== undefined)
    return { ...term, unit, step: { name: 'number', value: value * factor } };
  if (factor === 1) return { ...term, unit };
  return { ...term, unit, step: { name: 'pointwise', apply: (a) => a * factor, a: term } };
};

function convert(call: Call): Result {
  const term = operand(call, 0);
  const wanted = readUnit(call.text(1), term.unit.assumed);
  if (!wanted.unit.powers) call.refuse(`${call.text(1)} is not a unit that is known here.`, 1);
  // A value without a unit is declared to be in this one.
  const factor = term.unit.powers ? factorBetween(term.unit, wanted.unit) : wanted.factor;
  if (factor === undefined)
    call.refuse(`${term.text} ${measuredIn(term.unit)}, which is not a kind of ${call.text(1)}.`);
  return rescaled(term, factor, wanted.unit);
}

export const OPERATORS: Record<string, FormulaFunction['check']> = {
  '+': binary((a, b) => a + b, ofSum),
  '-': binary((a, b) => a - b, ofSum),
  '*': binary((a, b) => a * b, ofProduct(1)),
  '/': binary((a, b) => a / b, ofProduct(-1)),
  '^': binary(keepingGaps(Math.pow), ofPower),
  '<': binary(
    keepingGaps((a, b) => Number(a < b)),
    ofComparison,
  ),
  '>': binary(
    keepingGaps((a, b) => Number(a > b)),
    ofComparison,
  ),
  negative: unary(
    '',
    (value) => -value,
    (_call, { unit, sign }) => ({ unit, sign }),
  ).check,
};

/** Checks `min` or `max` of two operands. */
export const extremeOfTwo = (apply: Pointwise): FormulaFunction['check'] =>
  binary(apply, (call, a, b) => ({ unit: sharedUnit(call, a, b) }));

export const POINTWISE_FUNCTIONS: Record<string, FormulaFunction> = {
  abs: unary('The size, without the sign', Math.abs, (_call, { unit }) => ({ unit })),
  sign: unary('−1, 0 or 1', Math.sign, (_call, { sign }) => ({ unit: ONE, sign })),
  sqrt: unary('The square root', Math.sqrt, (call, x) => ({ unit: raisedUnit(call, x, 0.5) })),
  exp: unary('The exponential', Math.exp, ofPlain(ONE)),
  log: unary('The natural logarithm', Math.log, ofPlain(ONE)),
  log10: unary('The logarithm to base 10', Math.log10, ofPlain(ONE)),
  sin: unary('The sine', Math.sin, ofPlain(ONE, true)),
  cos: unary('The cosine', Math.cos, ofPlain(ONE, true)),
  tan: unary('The tangent', Math.tan, ofPlain(ONE, true)),
  tanh: unary('The hyperbolic tangent', Math.tanh, ofPlain(ONE)),
  asin: unary('The inverse sine', Math.asin, ofPlain(RADIAN)),
  acos: unary('The inverse cosine', Math.acos, ofPlain(RADIAN)),
  atan: unary('The inverse tangent', Math.atan, ofPlain(RADIAN)),
  atan2: {
    parameters: ['y', 'x'],
    help: 'The angle of the point (x, y)',
    check: binary(Math.atan2, (call, y, x) => ({ ...ofComparison(call, y, x), unit: RADIAN })),
  },
  where: {
    parameters: ['condition', 'x'],
    help: 'x where the condition holds, and a gap elsewhere',
    check: binary(
      (condition, value) => (condition ? value : NaN),
      (_call, _condition, { unit, sign }) => ({ unit, sign }),
    ),
  },
  fill: {
    parameters: ['x', 'value'],
    help: 'x with this value in its gaps',
    check: binary(
      (value, other) => (Number.isNaN(value) ? other : value),
      (call, a, b) => ({ ...ofSum(call, a, b), ...(numberOf(b) === 0 && { sign: a.sign }) }),
    ),
  },
  convert: {
    parameters: ['x', '"unit"'],
    help: 'x in another unit of the same quantity, such as Pa for eV/m^3',
    check: convert,
  },
};
