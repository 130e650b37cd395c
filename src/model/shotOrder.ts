import type { DataFile } from './api/files.ts';

export type Shot = Pick<
  DataFile,
  'id' | 'device_name' | 'shot_number' | 'original_name' | 'uploaded_on'
>;

/** Digits are compared as numbers, so that shot 99 comes before shot 100. */
const { compare } = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/** Orders files by device, and then by shot number. Those without a number follow, by name. */
export function compareShots(a: Shot, b: Shot): number {
  return (
    compare(a.device_name ?? '', b.device_name ?? '') ||
    Number(!a.shot_number) - Number(!b.shot_number) ||
    compare(a.shot_number ?? '', b.shot_number ?? '') ||
    compare(a.original_name, b.original_name) ||
    a.uploaded_on.localeCompare(b.uploaded_on) ||
    a.id.localeCompare(b.id)
  );
}
