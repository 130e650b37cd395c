/** Turns the bytes of a text format into text. */
import { DataError } from '../errors.ts';
import type { LocalFile } from './localFile.ts';

/** A format is told from this much of a file's start. */
const HEAD_BYTES = 2 ** 16;

export const notUtf8 = (): DataError =>
  new DataError(
    'unsupported_file_type',
    'This file holds text that is not UTF-8. Save it again with the encoding UTF-8.',
  );

export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw notUtf8();
  }
}

/** Returns the start of a file, for a text format's `matches`. Its last line may be cut short. */
export const headOf = (file: LocalFile, bytes = HEAD_BYTES): string =>
  new TextDecoder().decode(file.read(0, bytes));
