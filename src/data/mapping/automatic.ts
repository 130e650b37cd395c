/** Maps a file by itself: for each graph, the first proposal of its layout that is beyond doubt. */
import { catalogue, findTemplate } from '../../model/graphs/catalogue.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import { attempt, DataError } from '../errors.ts';
import { memoised } from '../memo.ts';
import type { DataFile } from '../sources/data-file.ts';
import { checkMapping } from './check.ts';
import type { Landmarks } from './orientation.ts';

const known = new WeakMap<DataFile, Landmarks>();

export function landmarksOf(file: DataFile): Landmarks {
  const landmarks: Landmarks =
    known.get(file) ??
    memoised((key) => {
      const graph = findTemplate(key);
      for (const { graph: proposed, items, doubt } of file.proposals()) {
        if (!graph || proposed !== key || doubt) continue;
        const checked = attempt(() => checkMapping(file, graph, items, landmarks));
        if (!(checked instanceof DataError) && !checked.doubt) return checked.mapping;
      }
      return undefined;
    });
  known.set(file, landmarks);
  return landmarks;
}

export function mapAutomatically(file: DataFile): Record<string, StoredMapping> {
  const mappingOf = landmarksOf(file);
  return Object.fromEntries(
    catalogue.flatMap(({ key }) => {
      const mapping = mappingOf(key);
      return mapping ? [[key, mapping]] : [];
    }),
  );
}
