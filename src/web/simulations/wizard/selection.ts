import type { DictionaryEntry, Suite } from '../../../model/api/simulations.ts';

export const PARTS = ['digital_twin', 'simulation_type', 'simulator'] as const;
export type Part = (typeof PARTS)[number];

/** The id that is chosen for each part of a suite. */
export type Selection = Partial<Record<Part, string>>;

const fits = (suite: Suite, selection: Selection, parts: readonly Part[] = PARTS): boolean =>
  parts.every((part) => selection[part] === undefined || suite[part].id === selection[part]);

const isComingSoon = ({ name }: DictionaryEntry): number =>
  Number(name.startsWith('[Coming Soon]'));

/** What can be chosen for a part, given the parts before it. */
export function choicesFor(
  suites: readonly Suite[],
  selection: Selection,
  part: Part,
): DictionaryEntry[] {
  const earlier = PARTS.slice(0, PARTS.indexOf(part));
  const entries = suites
    .filter((suite) => fits(suite, selection, earlier))
    .map((suite) => [suite[part].id, suite[part]] as const);
  return [...new Map(entries).values()].sort(
    (a, b) => isComingSoon(a) - isComingSoon(b) || a.name.localeCompare(b.name),
  );
}

/** Clears what no longer fits, and picks a lone twin or type, and the first simulator. */
export function settled(suites: readonly Suite[], wanted: Selection): Selection {
  const selection: Selection = {};
  for (const part of PARTS) {
    const choices = choicesFor(suites, selection, part);
    const automatic = choices.length === 1 || part === 'simulator' ? choices[0] : undefined;
    selection[part] = (choices.find(({ id }) => id === wanted[part]) ?? automatic)?.id;
  }
  return selection;
}

export const isComplete = (selection: Selection): boolean =>
  PARTS.every((part) => selection[part] !== undefined);

export const availableSuites = (suites: readonly Suite[], selection: Selection): Suite[] =>
  isComplete(selection) ? suites.filter((suite) => suite.available && fits(suite, selection)) : [];

/** An input belongs to a twin and a type. Every simulator reads the same one. */
export const keepsInput = (one: Selection, other: Selection): boolean =>
  one.digital_twin === other.digital_twin && one.simulation_type === other.simulation_type;
