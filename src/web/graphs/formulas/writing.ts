/** Writes the parts of a formula that stand for things on the page. */
import { findTemplate } from '../../../model/graphs/catalogue.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';

export const quoted = (text: string): string => `"${text.replaceAll(/["\\]/g, '\\$&')}"`;

/** A custom graph goes by its name, unless that would mean another one too. */
export function referenceTo({ key, computed }: GraphTemplate, graphs: GraphTemplate[]): string {
  if (computed) return computed.formula;
  if (findTemplate(key)) return key;
  const { name } = graphs.find((graph) => graph.key === key) ?? { name: key };
  const namesakes = graphs.filter((graph) => graph.name === name && !findTemplate(graph.key));
  const isPlain = namesakes.length === 1 && !findTemplate(name) && !name.startsWith('/');
  return `graph(${quoted(isPlain ? name : key)})`;
}

/** Picks a signal of a family by its name, or by its number where names repeat. */
export function signalOf(reference: string, names: string[], index: number): string {
  if (names.length < 2) return reference;
  const isUnique = names.indexOf(names[index]) === names.lastIndexOf(names[index]);
  const family = /^\w+(\("[^"]*"\))?$/.test(reference) ? reference : `(${reference})`;
  return `${family}[${isUnique ? quoted(names[index]) : index}]`;
}

export const call = (name: string, ...args: (string | number | undefined)[]): string =>
  `${name}(${args.filter((each) => each !== undefined).join(', ')})`;
