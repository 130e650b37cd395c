import type { OpenFile } from '../../sources/openFile.ts';
import type { SourceArray } from '../../sources/sourceArray.ts';
import { expandFirst } from '../../sources/stack.ts';
import { withDimensions, withLastLabels, withUnit } from '../refine.ts';
import { dictionaryUnit } from './dictionary.ts';

/** An encoding is one way to store the Data Dictionary. In every one, each `[]` adds a leading axis. */
export interface Encoding {
  /** Returns the source's path for a Dictionary path such as `equilibrium/time_slice[]/global_quantities/ip`. */
  pathOf(dictionaryPath: string, file: OpenFile): string;
  /** The order of a map's own two axes. */
  mapAxes: ['R', 'Z'] | ['Z', 'R'];
}

/** Returns the texts along the last array in a path, taking the first member of the arrays before it. */
export function labelsAt(file: OpenFile, path: string): string[] {
  const members = expandFirst(file.container, path);
  if (members.length === 0) return file.container.texts(path) ?? [];
  return members[0].includes('*')
    ? labelsAt(file, members[0])
    : members.map((member) => file.container.texts(member)?.[0] ?? '');
}

/** Adds the unit and the axes that the Dictionary fixes, for those who map by hand. */
export function refineFromDictionary(source: SourceArray, { mapAxes }: Encoding): SourceArray {
  const levels = source.path.replaceAll('[]', '').split(/[/&.]/);
  const last = levels.at(-1) ?? '';
  const text = dictionaryUnit(levels);
  let refined = withUnit(source, () => (text ? { text } : undefined));
  const hasSlices = /\/(time_slice|profiles_1d)(\[\]|\.|\/\*)/.test(source.path);
  if (hasSlices) refined = withDimensions(refined, () => [{ label: 'time' }]);
  if (levels.at(-2) === 'profiles_2d' || levels.at(-3) === 'profiles_2d') {
    if (levels.at(-2)?.startsWith('grid')) return refined;
    return withLastLabels(refined, mapAxes);
  }
  if (hasSlices || !/^(data|value|time)(_error_\w+)?$/.test(last)) return refined;
  return withLastLabels(refined, source.shape.length === 2 ? ['channel', 'time'] : ['time']);
}
