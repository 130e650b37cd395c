/** Maps a file by itself: for each graph, the first proposal of its layout that is beyond doubt. */
import { CATALOGUE, findTemplate } from '../../model/graphs/catalogue.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import { attempt, DataError } from '../errors.ts';
import { memoised, perObject } from '../memo.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { checkMapping } from './check.ts';
import type { Landmarks } from './orientation.ts';

export const landmarksOf = perObject((file: OpenFile): Landmarks => {
  const landmarks: Landmarks = memoised((key) => {
    const graph = findTemplate(key);
    for (const { items, doubt } of file.proposalsFor(key)) {
      if (!graph || doubt) continue;
      const checked = attempt(() => checkMapping(file, graph, items, landmarks));
      if (!(checked instanceof DataError) && !checked.doubt) return checked.mapping;
    }
    return undefined;
  });
  return landmarks;
});

export function mapAutomatically(file: OpenFile): Record<string, StoredMapping> {
  const mappingOf = landmarksOf(file);
  return Object.fromEntries(
    CATALOGUE.flatMap(({ key }) => {
      const mapping = mappingOf(key);
      return mapping ? [[key, mapping]] : [];
    }),
  );
}
