/** Maps a file automatically. Each graph gets the first proposal of the layout that is beyond doubt. */
import { CATALOGUE, findTemplate } from '../../model/graphs/catalogue.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import { attempt, DataError } from '../errors.ts';
import { memoised, perObject } from '../memo.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { toDraft } from './apiItems.ts';
import { checkMapping } from './check.ts';
import type { KnownMappings } from './orientation.ts';

/** Each graph is mapped on demand, because one mapping can be evidence for the axes of another. */
export const automaticMappingsOf = perObject((file: OpenFile): KnownMappings => {
  const knownMappings: KnownMappings = memoised((key) => {
    const graph = findTemplate(key);
    for (const { items, doubt } of file.proposalsFor(key)) {
      if (!graph || doubt) continue;
      const checked = attempt(() =>
        checkMapping(file, graph, toDraft(graph, items), knownMappings),
      );
      if (!(checked instanceof DataError) && !checked.doubt) return checked.mapping;
    }
    return undefined;
  });
  return knownMappings;
});

export function mapAutomatically(file: OpenFile): Record<string, StoredMapping> {
  const mappingOf = automaticMappingsOf(file);
  return Object.fromEntries(
    CATALOGUE.flatMap(({ key }) => {
      const mapping = mappingOf(key);
      return mapping ? [[key, mapping]] : [];
    }),
  );
}
