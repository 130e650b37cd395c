import { DataError } from '../errors.ts';
import type { Hdf5File } from '../hdf5/file.ts';
import { LibraryError } from '../hdf5/library.ts';

/** Built in (deflate to scale-offset), or among the plugins. */
const knownFilters = new Set([
  1, 2, 3, 4, 5, 6, 307, 32_000, 32_001, 32_004, 32_008, 32_013, 32_015, 32_019, 32_022, 32_023,
  32_026,
]);

export const cannotRead = (path: string, cause: string): DataError =>
  new DataError('unreadable_dataset', `${path} cannot be read: ${cause}.`);

/** Puts a failure of the library in the user's terms, and with none of the server's paths. */
export function causeOf(error: unknown, file: Hdf5File, dataset: string): string {
  if (!(error instanceof LibraryError)) throw error;
  const { message } = error;
  if (/external/i.test(message)) {
    return 'its values are in external storage, and other files are never opened';
  }
  if (message === '128-bit float') return 'it holds floats of quadruple precision';
  if (/checksum|fletcher32/i.test(message))
    return 'its data is damaged (a checksum does not match)';
  if (!/filter|plugin/i.test(message)) return 'its data is damaged';
  const filters = file.filters(dataset);
  const missing = filters.find(({ id }) => !knownFilters.has(id));
  return missing
    ? `it needs the compression filter ${missing.id}${missing.name && ` (${missing.name})`}, which is not available; save it with gzip`
    : `its compressed data is damaged (filter ${filters.map(({ name, id }) => name || id).join(', ')})`;
}
