/** The limits on a table of text. docs/operating.md states the same figures. */
import { DataError } from '../errors.ts';

export const MAX_TEXT_BYTES = 2 ** 30;
/** Each cell takes 8 bytes of scratch disk while its file is open. */
export const MAX_CELLS = 2 ** 27;
export const MAX_LINE_BYTES = 2 ** 18;
/** This counts the columns of all the tables in a file. */
export const MAX_COLUMNS = 4096;
/** The most lines of titles and comments above the first table, or of text between two. */
export const MAX_HEADING_LINES = 1000;

export const pastLimit = (what: string): DataError =>
  new DataError(
    'too_large',
    `The table has more than ${what}, which is the limit. Split it, or save it as HDF5 or NetCDF.`,
  );
