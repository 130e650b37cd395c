/** Tells from their starts which g-files make one series. */
import { findStart } from '../efit/geqdskHeader.ts';
import { stampIn } from '../efit/geqdskTitle.ts';
import type { Named } from '../efit/slice.ts';
import { stampInName, timelineOf } from '../efit/timeline.ts';
import { attempt, DataError } from '../errors.ts';
import { groupedBy } from './groupedBy.ts';

export interface GFile {
  /** The number of the shot, where the name or the title has one. */
  shot?: string;
  slice: Named;
}

/** Returns undefined for a file that is not a G-EQDSK. */
export function gFileOf(name: string, head: Uint8Array): GFile | undefined {
  const title = findStart(new TextDecoder().decode(head))?.title;
  if (title === undefined) return undefined;
  const stamp = stampIn(title);
  const shot = (stampInName(name).shot ?? stamp.shot)?.toString();
  return { shot, slice: { ...stamp, name, values: {}, units: {} } };
}

/** Slices cannot be put in order if two have the same time, or if only some have one. */
const isSeries = (files: GFile[]): boolean =>
  !(attempt(() => timelineOf(files.map(({ slice }) => slice))) instanceof DataError);

/**
 * Divides the g-files of one shot and folder into series. Where they are not one series, or state no
 * shot, those belong together whose names differ only in numbers. That keeps `g145419.02100_kinetic`
 * apart from `g145419.02100`.
 */
export function seriesAmong<File extends GFile>(files: File[]): File[][] {
  if (files[0].shot && isSeries(files)) return [files];
  const alike = groupedBy(files, ({ slice }) => slice.name.replaceAll(/\d+(?:[._]\d+)*/g, '0'));
  return alike.flatMap((some) => (isSeries(some) ? [some] : some.map((file) => [file])));
}
