/** The limits on the text files of EFIT and GACODE. docs/operating.md states the same figures. */
import { decodeText } from '../containers/text.ts';
import { DataError } from '../errors.ts';

/** A file is parsed whole. A G-EQDSK of 1025 × 1025 points has 17 MB. */
const MAX_TEXT_MEBIBYTES = 32;
export const MAX_MAP_POINTS = 2 ** 21;
export const MAX_SLICES = 10_000;
/** The scalars, profiles and outlines of a series stay in memory while it is open. */
export const MAX_KEPT_VALUES = 8_000_000;
/** This bounds the profiles of a P-file or of `input.gacode`, which have up to 100 in practice. */
const MAX_SECTIONS = 500;

export function checkTextSize(bytes: number): void {
  if (bytes <= MAX_TEXT_MEBIBYTES * 2 ** 20) return;
  throw new DataError(
    'too_large',
    `A text file of EFIT or GACODE can have at most ${MAX_TEXT_MEBIBYTES} MiB.`,
  );
}

export function textWithinLimit(bytes: Uint8Array): string {
  checkTextSize(bytes.length);
  return decodeText(bytes);
}

export function checkSectionCount(count: number): void {
  if (count <= MAX_SECTIONS) return;
  throw new DataError('too_large', `The file has more than ${MAX_SECTIONS} profiles, the limit.`);
}
