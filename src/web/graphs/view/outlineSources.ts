import { findTemplate } from '../../../model/graphs/catalogue.ts';
import { isMap, kindOf } from '../../../model/graphs/kinds.ts';
import type { GraphSettings } from '../../../model/graphs/settings.ts';
import type { OutlineSource, PlottedFile } from '../../../plot/card/request.ts';
import { isCrossSection, type Card } from '../cards.ts';

/** The outlines are listed from the bottom of the picture to its top. */
const SOURCES = [
  { key: 'TCV', part: 'vessel', setting: 'vesselOnMaps' },
  { key: 'TCL', part: 'limiter', setting: 'vesselOnMaps' },
  { key: 'PBP', part: 'boundary', setting: 'boundaryOnMaps' },
] as const;

/** Lists the outlines that the user wants over this card, if it is a map in R and Z. */
export function outlineSources(
  card: Card,
  settings: GraphSettings,
  filesOf: (graph: Card) => PlottedFile[],
): OutlineSource[] | undefined {
  const wanted = SOURCES.filter(({ setting }) => settings[setting]);
  if (wanted.length === 0 || !isMap(kindOf(card)) || !isCrossSection(card)) return undefined;
  return wanted.map(({ key, part }) => {
    const graph = findTemplate(key)!;
    return { part, graph, files: filesOf(graph) };
  });
}
