/** Tells from their names and starts which G-, A- and P-files make one series. */
import { isAeqdsk } from '../efit/aeqdsk.ts';
import { findStart } from '../efit/geqdskHeader.ts';
import { stampIn } from '../efit/geqdskTitle.ts';
import { isPeqdsk } from '../efit/peqdsk.ts';
import type { Named } from '../efit/slice.ts';
import { stampInName, timelineOf, type Timeline } from '../efit/timeline.ts';
import { attempt, DataError } from '../errors.ts';
import { groupedBy } from './groupedBy.ts';

export interface EfitFile {
  letter: 'g' | 'a' | 'p';
  /** The number of the shot, where the name or the title has one. */
  shot?: string;
  /** The slice has the file's name and stamp, and no values. */
  slice: Named;
}

/** Returns undefined for any other file, and for an A- or P-file whose name gives no shot. */
export function efitFileOf(name: string, start: Uint8Array): EfitFile | undefined {
  const head = new TextDecoder().decode(start);
  const slice = { name, values: {}, units: {} };
  const shot = stampInName(name).shot?.toString();
  if (isAeqdsk(head)) return shot ? { letter: 'a', shot, slice } : undefined;
  if (isPeqdsk(head)) return shot ? { letter: 'p', shot, slice } : undefined;
  const title = findStart(head)?.title;
  if (title === undefined) return undefined;
  const stamp = stampIn(title);
  return { letter: 'g', shot: shot ?? stamp.shot?.toString(), slice: { ...slice, ...stamp } };
}

/** Slices cannot be put in order if two have the same time, or if only some have one. */
function orderOf(files: EfitFile[]): Timeline | undefined {
  const timeline = attempt(() => timelineOf(files.map(({ slice }) => slice)));
  return timeline instanceof DataError ? undefined : timeline;
}

/**
 * Where the files are not one series, or state no shot, those belong together whose names differ
 * only in numbers. That keeps `g145419.02100_kinetic` apart from `g145419.02100`.
 */
function seriesOfOneLetter<File extends EfitFile>(files: File[]): File[][] {
  if (files[0].shot && orderOf(files)) return [files];
  const alike = groupedBy(files, ({ slice }) => slice.name.replaceAll(/\d+(?:[._]\d+)*/g, '0'));
  return alike.flatMap((some) => (orderOf(some) ? [some] : some.map((file) => [file])));
}

/** Divides the files of one shot and folder into series. A- and P-files join the only g-files. */
export function seriesAmong<File extends EfitFile>(files: File[]): File[][] {
  const byLetter = groupedBy(files, ({ letter }) => letter).map(seriesOfOneLetter);
  const joined = byLetter.filter((series) => series.length === 1 && orderOf(series[0])?.times);
  const hasEquilibria = joined.some(([[{ letter }]]) => letter === 'g');
  if (!hasEquilibria) return byLetter.flat();
  return [joined.flat(2), ...byLetter.filter((series) => !joined.includes(series)).flat()];
}
