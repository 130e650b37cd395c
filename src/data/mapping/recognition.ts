/** Recognises a file: its automatic mappings, the graphs in doubt, and its sign convention. */
import type { Recognition } from '../../model/api/files.ts';
import { CATALOGUE, findTemplate } from '../../model/graphs/catalogue.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import { conventionOfFile } from '../evidence/convention.ts';
import { mainItemOf } from '../evidence/sample.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { judgedProposals, mapAutomatically } from './automatic.ts';
import { guessChoices, withoutDoubledFactors } from './unrecordedChoices.ts';

export type Mappings = Record<string, StoredMapping>;

/** This is what a workspace already holds about a file. */
export interface Earlier {
  mappings: Mappings;
  /** The graphs that a person has mapped or cleared. */
  chosen: string[];
  /** People have edited the file's mappings, but it was not recorded which. */
  hasUnrecordedChoices: boolean;
}

export interface Recognised {
  /** All the file's mappings, with a person's in place of the automatic one. */
  mappings: Mappings;
  chosen: string[];
  recognition: Recognition;
}

const NOTHING_EARLIER: Earlier = { mappings: {}, chosen: [], hasUnrecordedChoices: false };

/** Gives the reason for each unmapped graph whose first suggestion is worth a look. */
function doubtsAbout(file: OpenFile, mappings: Mappings, chosen: string[]): Recognition['doubts'] {
  const drawn = new Set(
    CATALOGUE.flatMap(({ key }) => mappings[key]?.items ?? []).map(({ source }) => source),
  );
  return Object.fromEntries(
    CATALOGUE.filter(({ key }) => !mappings[key] && !chosen.includes(key)).flatMap((graph) => {
      const [{ mapping, reason, isHopeless } = {}] = judgedProposals(file, graph, 1);
      const isNew = mapping && !drawn.has(mainItemOf(graph, mapping.items).source);
      return isNew && reason && !isHopeless ? [[graph.key, reason]] : [];
    }),
  );
}

export function recognise(file: OpenFile, earlier = NOTHING_EARLIER): Recognised {
  const mappings = mapAutomatically(file);
  const guessed = earlier.hasUnrecordedChoices ? guessChoices(file, earlier.mappings) : [];
  const chosen = [...new Set([...earlier.chosen, ...guessed])];
  for (const key of chosen) delete mappings[key];
  for (const [key, mapping] of Object.entries(earlier.mappings)) {
    if (findTemplate(key) && !chosen.includes(key)) continue;
    mappings[key] = earlier.hasUnrecordedChoices ? withoutDoubledFactors(file, mapping) : mapping;
  }
  const recognition = {
    layout: file.layout.name,
    convention: conventionOfFile(file, (key) => mappings[key]),
    doubts: doubtsAbout(file, mappings, chosen),
  };
  return { mappings, chosen, recognition };
}
