/** Says why a zip archive is not one shot, and what to do. */
import type { ZipMember } from '../../model/zip/directory.ts';
import { ContainerError, DataError } from '../errors.ts';
import { KIND_NAMES, type Group } from '../shots/grouping.ts';

const MAX_NAMED = 5;
const MAX_NAME_LENGTH = 100;

const shortened = (name: string): string =>
  name.length > MAX_NAME_LENGTH ? `…${name.slice(-MAX_NAME_LENGTH)}` : name;

/** Runs `work`, and puts the member's name into the message of its failure. */
export function inMember<T>({ name }: ZipMember, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof ContainerError) {
      throw new DataError('damaged_file', `${shortened(name)} cannot be read: ${error.message}.`);
    }
    if (!(error instanceof DataError)) throw error;
    throw new DataError(error.code, `${shortened(name)}: ${error.message}`);
  }
}

export const unsupported = (cause: string): DataError =>
  new DataError('unsupported_file_type', `Unsupported file type. ${cause}`);

function describe({ kind, folder, files }: Group<{ path: string }>): string {
  const place = kind === 'zarr' && folder ? folder : files[0].path;
  if (kind === 'file') return shortened(place);
  return `${shortened(place)}${kind === 'zarr' ? '' : ` and ${files.length - 1} more`} (${KIND_NAMES[kind]})`;
}

export function notOneShot(groups: Group<{ path: string }>[]): DataError {
  const named = groups.slice(0, MAX_NAMED).map(describe);
  const rest = groups.length > MAX_NAMED ? `, and ${groups.length - MAX_NAMED} others` : '';
  return new DataError(
    'ambiguous_file',
    `The zip archive holds files that are not one shot: ${named.join(', ')}${rest}. Upload each by itself, or drop the zip on the Files page, which makes an entry of each.`,
  );
}
