/** Parses a formula into a tree. The text is never run as code. */
import jsep from 'jsep';
import { MAX_FORMULA_LENGTH } from './address.ts';

/** Each part may hold a block of samples while a formula is computed. */
const MAX_PARTS = 100;

/** A stretch of a formula's text, from its first character to the one after its last. */
export interface Span {
  from: number;
  to: number;
}

/** An operator is a call too, with its symbol as the name. */
export type Syntax = Span &
  (
    | { kind: 'number'; value: number; unit?: string }
    | { kind: 'name'; name: string }
    | { kind: 'text'; text: string }
    | { kind: 'call'; name: string; args: Syntax[] }
    | { kind: 'pick'; of: Syntax; which: string | number }
  );

/** A fault of a formula. The message is written for the user. */
export class FormulaError extends Error {
  readonly span: Span;

  constructor(message: string, { from, to }: Span) {
    super(message);
    this.span = { from, to };
  }
}

type Parsed = jsep.CoreExpression & Partial<Span> & { unit?: string; isBracketed?: boolean };

const OPERATORS = ['+', '-', '*', '/', '^', '<', '>'];
const POWER_PRECEDENCE = 11;

/** The places where the tokens that jsep is now reading began. */
let starts: number[] = [];

jsep.addBinaryOp('^', POWER_PRECEDENCE, true);
jsep.removeAllLiterals();
jsep.hooks.add('gobble-token', function (found) {
  starts.push(this.index);
  if (!/[\d.]/.test(this.char)) return;
  const number = this.gobbleNumericLiteral()!;
  const [bracket = '', unit] = /^\s*\[([^\]]*)\]/.exec(this.expr.slice(this.index)) ?? [];
  this.index += bracket.length;
  found.node = { ...number, unit };
});
jsep.hooks.add('after-token', function ({ node }) {
  const from = starts.pop()!;
  const to = this.expr.slice(0, this.index).trimEnd().length;
  if (node) Object.assign(node, { from, to, isBracketed: this.expr[from] === '(' });
});

const TYPESET_SIGNS: Record<string, string> = { '−': '-', '×': '*', '·': '*', '“': '"', '”': '"' };

/** Replaces the signs of a formula that was copied from a document, one for one, outside quotes. */
const withPlainSigns = (formula: string): string =>
  formula.replaceAll(/"(?:\\.|[^"\\])*"|'[^']*'|[−×·“”\s]/g, (found) =>
    found.length > 1 ? found : (TYPESET_SIGNS[found] ?? ' '),
  );

function power(base: Parsed, exponent: Syntax, around: Span): Syntax {
  const { to } = exponent;
  // In −x², the power comes first. jsep has read it as (−x)².
  if (base.type === 'UnaryExpression' && !base.isBracketed) {
    const raised = power(base.argument as Parsed, exponent, around);
    return signed(base.operator, raised, { from: base.from!, to });
  }
  const left = syntaxOf(base, around);
  return { kind: 'call', name: '^', args: [left, exponent], from: left.from, to };
}

function signed(sign: string, operand: Syntax, span: Span): Syntax {
  if (sign === '+') return operand;
  if (sign !== '-') throw new FormulaError(`A formula has no operator ${sign}.`, span);
  return { kind: 'call', name: 'negative', args: [operand], ...span };
}

function operation({ operator, left, right }: jsep.BinaryExpression, around: Span): Syntax {
  const second = syntaxOf(right as Parsed, around);
  if (operator === '^' || operator === '**') return power(left as Parsed, second, around);
  const first = syntaxOf(left as Parsed, around);
  if (!OPERATORS.includes(operator)) {
    const between = { from: first.to, to: second.from };
    throw new FormulaError(`A formula has no operator ${operator}.`, between);
  }
  return { kind: 'call', name: operator, args: [first, second], from: first.from, to: second.to };
}

function syntaxOf(node: Parsed, around: Span): Syntax {
  const span = { from: node.from ?? around.from, to: node.to ?? around.to };
  const child = (inner: jsep.Expression): Syntax => syntaxOf(inner as Parsed, span);
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'number'
        ? { kind: 'number', value: node.value, unit: node.unit, ...span }
        : { kind: 'text', text: String(node.value), ...span };
    case 'Identifier':
      return { kind: 'name', name: node.name, ...span };
    case 'UnaryExpression':
      return signed(node.operator, child(node.argument), span);
    case 'BinaryExpression':
      return { ...operation(node, span), ...(node.isBracketed && span) };
    case 'CallExpression': {
      const callee = child(node.callee);
      if (callee.kind !== 'name') break;
      return { kind: 'call', name: callee.name, args: node.arguments.map(child), ...span };
    }
    case 'MemberExpression': {
      const which = child(node.property);
      if (!node.computed || (which.kind !== 'text' && which.kind !== 'number')) {
        throw new FormulaError('Pick a signal by its name in quotes, or by its number.', span);
      }
      // The signals' family starts where the whole does, and jsep gives it no end of its own.
      const family = { from: span.from, to: which.from - 1 };
      const of = syntaxOf(node.object as Parsed, family);
      return { kind: 'pick', of, which: which.kind === 'text' ? which.text : which.value, ...span };
    }
    case 'Compound':
    case 'SequenceExpression':
      throw new FormulaError(
        'An operator is missing. A decimal takes a point, and a unit brackets, as in 1.5 [MA].',
        span,
      );
    default:
  }
  throw new FormulaError('This cannot be part of a formula.', span);
}

/** Lists a tree's parts, each before its own parts. */
export function partsOf(syntax: Syntax): Syntax[] {
  const inner = syntax.kind === 'call' ? syntax.args : syntax.kind === 'pick' ? [syntax.of] : [];
  return [syntax, ...inner.flatMap(partsOf)];
}

function parsed(formula: string): Parsed {
  starts = [];
  try {
    return jsep(withPlainSigns(formula)) as Parsed;
  } catch (error) {
    const { description, index = 0 } = error as { description?: string; index?: number };
    const from = Math.max(0, Math.min(index, formula.length - 1));
    const cause = description?.startsWith('Variable names')
      ? 'Put * after a number, or its unit in brackets, as in 1.5 [MA]'
      : (description ?? 'This cannot be read');
    throw new FormulaError(`${cause.trim()}, at character ${from + 1}.`, { from, to: from + 1 });
  }
}

/** @throws FormulaError */
export function parseFormula(formula: string): Syntax {
  const whole = { from: 0, to: formula.length };
  if (formula.trim() === '') throw new FormulaError('The formula is empty.', whole);
  if (formula.includes('\0')) throw new FormulaError('The formula holds a NUL character.', whole);
  if (formula.length > MAX_FORMULA_LENGTH) {
    throw new FormulaError(`A formula can have ${MAX_FORMULA_LENGTH} characters.`, whole);
  }
  const syntax = syntaxOf(parsed(formula), whole);
  if (partsOf(syntax).length > MAX_PARTS) {
    throw new FormulaError(`A formula can have ${MAX_PARTS} names, numbers and operators.`, whole);
  }
  return syntax;
}
