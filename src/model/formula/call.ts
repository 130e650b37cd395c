/** Gives a function of the formula language its arguments, and refuses those that do not suit it. */
import { FormulaError, type Syntax } from './syntax.ts';
import { numberOf, type Result, type Shape, type Term } from './term.ts';
import { isPlainNumber, mayBeSame, measuredIn, ONE, type FormulaUnit } from './units.ts';

export interface FormulaFunction {
  /** The names of the arguments. One that may be left out ends with a question mark. */
  parameters: string[];
  help: string;
  check(call: Call): Result;
}

const alternatives = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export class Call {
  readonly syntax: Syntax & { kind: 'call' };
  readonly #check: (syntax: Syntax) => Term;

  constructor(syntax: Call['syntax'], check: (syntax: Syntax) => Term) {
    this.syntax = syntax;
    this.#check = check;
  }

  /** Refuses the argument with this index, or else the whole call. */
  refuse(message: string, index = -1): never {
    throw new FormulaError(message, this.syntax.args[index] ?? this.syntax);
  }

  has(index: number): boolean {
    return index < this.syntax.args.length;
  }

  term(index: number, ...shapes: Shape[]): Term {
    const term = this.#check(this.syntax.args[index]);
    if (shapes.includes(term.shape)) return term;
    const wanted = alternatives.format(shapes.map((shape) => `a ${shape}`));
    return this.refuse(`${term.text} is a ${term.shape}, but this needs ${wanted}.`, index);
  }

  /** Returns a setting in `unit`. One that is written without a unit is taken to be in that. */
  number(index: number, unit: FormulaUnit = ONE): number {
    const term = this.term(index, 'number');
    if (!isPlainNumber(term.unit) && !mayBeSame(term.unit, unit)) {
      const wanted = isPlainNumber(unit) ? 'a plain number' : unit.text;
      this.refuse(`${term.text} ${measuredIn(term.unit)}, but this needs ${wanted}.`, index);
    }
    return numberOf(term)!;
  }

  positive(index: number, unit: FormulaUnit): number {
    const value = this.number(index, unit);
    return value > 0 ? value : this.refuse('This must be above zero.', index);
  }

  isText(index: number): boolean {
    return this.syntax.args[index]?.kind === 'text';
  }

  text(index: number): string {
    const argument = this.syntax.args[index];
    return argument.kind === 'text'
      ? argument.text
      : this.refuse('This needs a text in quotes.', index);
  }

  choice<Choice extends string>(index: number, choices: readonly Choice[]): Choice {
    const given = this.isText(index) ? this.text(index).toLowerCase() : undefined;
    const listed = alternatives.format(choices.map((choice) => `"${choice}"`));
    return choices.find((each) => each === given) ?? this.refuse(`Choose ${listed}.`, index);
  }
}
