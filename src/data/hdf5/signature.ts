import type { LocalFile } from '../containers/localFile.ts';
import { truncatedFile } from '../errors.ts';

const SIGNATURE = '\x89HDF\r\n\x1a\n';
const MIN_SUPERBLOCK_BYTES = 96;

function findSignature(file: LocalFile): number | undefined {
  // A user block of 512 bytes, or of any larger power of two, may come first.
  for (let position = 0; position < file.size; position = Math.max(512, position * 2)) {
    if (file.hasSignature(SIGNATURE, position)) return position;
  }
  return undefined;
}

/** A MATLAB v7.3 file that ends within its user block counts too, and is refused as incomplete. */
export const isHdf5 = (file: LocalFile): boolean =>
  findSignature(file) !== undefined || file.hasSignature('MATLAB 7.3');

/** Returns the position of the signature, from which the file's addresses are counted. */
export function baseAddress(file: LocalFile): number {
  const base = findSignature(file);
  if (base === undefined || file.size - base < MIN_SUPERBLOCK_BYTES) throw truncatedFile();
  return base;
}
