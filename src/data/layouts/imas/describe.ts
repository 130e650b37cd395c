/** Adds what the Dictionary fixes to any source, so that it also holds for those who map by hand. */
import type { SourceArray } from '../../sources/sourceArray.ts';
import { withDimensions, withLastLabels, withUnit } from '../refine.ts';
import type { DataEntry } from './dataEntry.ts';
import { levelsOf } from './encoding.ts';
import { dictionaryUnit } from './units.ts';
import { withoutFailedSlices, withoutInvalid } from './validity.ts';

/** Tells whether a source's first axis counts the time slices of its IDS. */
function runsOverSlices(path: string, [, array]: string[]): boolean {
  if (array !== 'time_slice' && array !== 'profiles_1d') return false;
  return !/^[/.]\d/.test(path.slice(path.indexOf(array) + array.length));
}

function withAxes(source: SourceArray, levels: string[], { encoding }: DataEntry): SourceArray {
  const hasSlices = runsOverSlices(source.path, levels);
  const timed = hasSlices ? withDimensions(source, () => [{ label: 'time' }]) : source;
  if (levels.at(-2) === 'profiles_2d') {
    return withLastLabels(
      timed,
      encoding.mapAxes.map((axis) => axis.toUpperCase()),
    );
  }
  if (hasSlices || !/^(data|value|time)(_error_\w+)?$/.test(levels.at(-1) ?? '')) return timed;
  return withLastLabels(timed, source.shape.length === 2 ? ['channel', 'time'] : ['time']);
}

/** A variable that only counts along a dimension is no coordinate. */
function withoutCounters(source: SourceArray, { file }: DataEntry): SourceArray {
  return {
    ...source,
    dimensions: () =>
      source
        .dimensions()
        .map((axis) => (axis.scale && file.layout.isBookkeeping?.(axis.scale) ? {} : axis)),
  };
}

export function refineFromDictionary(source: SourceArray, entry: DataEntry): SourceArray {
  const levels = levelsOf(source.path, entry.encoding, entry.file.container);
  const valid = withoutInvalid(source, levels, entry.file);
  const sound = runsOverSlices(source.path, levels)
    ? withoutFailedSlices(valid, levels, entry)
    : valid;
  const measured = withUnit(sound, () => {
    const text = dictionaryUnit(levels.join('/'));
    return text ? { text } : undefined;
  });
  return withAxes(withoutCounters(measured, entry), levels, entry);
}
