/** Checks the names, shapes and units of a formula, before any of it is computed. */
import { MU0 } from '../../physics/constants.ts';
import { apiVariable, templateLabel } from '../graphs/apiNames.ts';
import type { AxisNote, GraphArrays } from '../graphs/arrays.ts';
import { findTemplate, flipsSign, isCustom, signKindOf } from '../graphs/catalogue.ts';
import { hasSlices, isGeometry, isMap, kindOf, type GraphVariable } from '../graphs/kinds.ts';
import type { GraphTemplate } from '../graphs/template.ts';
import { Call, type FormulaFunction } from './call.ts';
import { FRAME_FUNCTIONS } from './frameFunctions.ts';
import { OPERATORS, POINTWISE_FUNCTIONS, rescaled } from './pointwise.ts';
import { FormulaError, parseFormula, partsOf, type Syntax } from './syntax.ts';
import type { Input, Result, Term } from './term.ts';
import { TRACE_FUNCTIONS } from './traceFunctions.ts';
import { readUnit } from './units.ts';

export const FUNCTIONS = new Map<string, FormulaFunction>(
  Object.entries({ ...POINTWISE_FUNCTIONS, ...TRACE_FUNCTIONS, ...FRAME_FUNCTIONS }),
);

export const CONSTANTS = new Map([
  ['pi', { value: Math.PI, unit: '1' }],
  ['mu0', { value: MU0, unit: 'H/m' }],
]);

export const usageOf = (name: string): string =>
  `${name}(${FUNCTIONS.get(name)!.parameters.join(', ')})`;

/** An input's graph. Once a file is chosen, it has that file's units and labels too. */
export interface Described {
  graph: GraphTemplate;
  axes?: GraphArrays['axes'];
}

/** Describes an input, or says why it cannot be one. */
export type Describe = (input: Input) => Described | string;

function inputOf(syntax: Syntax): Input | undefined {
  if (syntax.kind === 'name' && findTemplate(syntax.name))
    return { kind: 'graph', name: syntax.name };
  if (syntax.kind === 'text' && syntax.text.startsWith('/'))
    return { kind: 'dataset', name: syntax.text };
  const [first, ...rest] = syntax.kind === 'call' && syntax.name === 'graph' ? syntax.args : [];
  return first?.kind === 'text' && rest.length === 0
    ? { kind: 'graph', name: first.text }
    : undefined;
}

/** Lists what a formula reads: graphs and datasets, and the other files that give an equilibrium. */
export function referencesOf(formula: string): {
  inputs: Input[];
  files: string[];
  usesEquilibrium: boolean;
} {
  const parts = partsOf(parseFormula(formula));
  const inputs = parts.flatMap((part) => inputOf(part) ?? []);
  const remappings = parts.flatMap((part) =>
    part.kind === 'call' && part.name === 'remap' ? part : [],
  );
  const files = remappings
    .flatMap(({ args }) => args.slice(2))
    .flatMap((part) => (part.kind === 'text' ? part.text : []));
  return { inputs, files: [...new Set(files)], usesEquilibrium: remappings.length > 0 };
}

function inputTerm(input: Input, { graph, axes }: Described, place: Syntax, text: string): Result {
  const kind = kindOf(graph);
  if (isGeometry(kind) || hasSlices(kind)) {
    const message = `${text} is not a trace, a profile or a map, so a formula cannot use it.`;
    throw new FormulaError(message, place);
  }
  function noteOf(variable: GraphVariable): AxisNote {
    const name = apiVariable(kind, variable);
    const own = axes?.[name];
    if (own) return { ...own, label: own.label ?? templateLabel(graph, variable) };
    if (variable === 'radial' && !isCustom(graph)) return { unit: '', assumed: false };
    const { unit } = graph.variables.find((each) => each.variable === name)!;
    return { unit, assumed: false, label: templateLabel(graph, variable) };
  }
  const { unit, factor } = readUnit(noteOf('value').unit, noteOf('value').assumed);
  const term: Term = {
    ...place,
    text,
    unit,
    sign: flipsSign(graph) ? (signKindOf(graph) ?? 'flips') : undefined,
    step: { name: 'input', input, label: noteOf('value').label },
    ...(isMap(kind)
      ? { shape: 'map', coordinates: { r: noteOf('r'), z: noteOf('z') } }
      : kind.hasFrames
        ? { shape: 'profile', coordinates: { radial: noteOf('radial') }, coordinateOf: graph.id }
        : { shape: 'trace', coordinates: {} }),
  };
  return rescaled(term, factor, unit);
}

function numberTerm(value: number, unitText: string, place: Syntax): Result {
  const { unit, factor } = readUnit(unitText);
  if (!unit.powers) throw new FormulaError(`[${unitText}] is not a unit known here.`, place);
  if (!Number.isFinite(value * factor)) throw new FormulaError('This number is too large.', place);
  return {
    shape: 'number',
    unit,
    coordinates: {},
    step: { name: 'number', value: value * factor },
  };
}

function unknownName(name: string): string {
  if (FUNCTIONS.has(name)) return `Write ${usageOf(name)}.`;
  const meant = findTemplate(name.toUpperCase());
  return meant
    ? `The key of ${meant.name} is ${meant.key}, in capitals.`
    : `No graph has the key ${name}. Write a custom graph as graph("its name"), and a dataset as "/its/path".`;
}

function called(call: Call): Result {
  const { name, args } = call.syntax;
  if (Object.hasOwn(OPERATORS, name) && args.length === (name === 'negative' ? 1 : 2))
    return OPERATORS[name](call);
  if (name === 'graph') call.refuse('Write graph("its name").');
  const known = FUNCTIONS.get(name) ?? call.refuse(`There is no function ${name}.`);
  const needed = known.parameters.filter((parameter) => !parameter.endsWith('?'));
  if (args.length < needed.length || args.length > known.parameters.length)
    call.refuse(`Write ${usageOf(name)}.`);
  return known.check(call);
}

/** @throws FormulaError */
export function checkFormula(formula: string, describe: Describe): Term {
  const checked = new Map<Syntax, Term>();

  function resultOf(syntax: Syntax, text: string): Result {
    const input = inputOf(syntax);
    if (input) {
      const described = describe(input);
      if (typeof described === 'string') throw new FormulaError(described, syntax);
      return inputTerm(input, described, syntax, text);
    }
    switch (syntax.kind) {
      case 'number':
        return numberTerm(syntax.value, syntax.unit ?? '1', syntax);
      case 'name': {
        const constant = CONSTANTS.get(syntax.name);
        if (!constant) throw new FormulaError(unknownName(syntax.name), syntax);
        return numberTerm(constant.value, constant.unit, syntax);
      }
      case 'text':
        throw new FormulaError("A dataset's path begins with a slash.", syntax);
      case 'pick': {
        const of = check(syntax.of);
        if (of.shape !== 'trace' && of.shape !== 'profile')
          throw new FormulaError(`A ${of.shape} has no signals to pick from.`, syntax);
        return { ...of, step: { name: 'pick', of, which: syntax.which } };
      }
      case 'call':
        return called(new Call(syntax, check));
    }
  }

  function check(syntax: Syntax): Term {
    const { from, to } = syntax;
    const text = formula.slice(from, to).trim();
    if (!checked.has(syntax)) checked.set(syntax, { ...resultOf(syntax, text), from, to, text });
    return checked.get(syntax)!;
  }

  const term = check(parseFormula(formula));
  if (term.shape === 'number')
    throw new FormulaError('A formula needs a graph or a dataset, such as IP.', term);
  return term;
}
