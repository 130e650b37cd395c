/** Says what a file seems to be when no format opens it. */
import { FORMATS_READ } from '../../model/uploadRules.ts';
import { isMatlab4 } from '../matlab/format.ts';
import type { LocalFile } from './localFile.ts';
import { headOf, notUtf8 } from './text.ts';
import { kindOfText, type TextKind } from './textKinds.ts';

const PICTURE = 'This is a picture.';
const ARCHIVE = 'This is an archive of another kind than zip. Unpack it first.';
const AS_CSV = 'Save its table as CSV.';

/** These formats are known by their first bytes, but cannot be opened. */
const REFUSED_FORMATS: [signature: string, message: string, position?: number][] = [
  ['\x0e\x03\x13\x01', 'This is an HDF4 file. Convert it with "h4toh5".'],
  ['\x1f\x8b', 'This is a gzip archive. Unpack it first.'],
  [
    'version https://git-lfs',
    'This is a Git LFS pointer. Fetch the real file with "git lfs pull".',
  ],
  ['%PDF-', 'This is a PDF document.'],
  ['%!PS', 'This is a PostScript document.'],
  ['{\\rtf', 'This is a rich text document. Save it as plain text.'],
  ['\x89PNG', PICTURE],
  ['\xff\xd8\xff', PICTURE],
  ['GIF8', PICTURE],
  ['II*\0', PICTURE],
  ['MM\0*', PICTURE],
  ['WEBP', PICTURE, 8],
  ['\xd0\xcf\x11\xe0', `This is an Excel 97 workbook or a like document. ${AS_CSV}`],
  ['PAR1', `This is a Parquet file. ${AS_CSV}`],
  ['ARROW1', `This is an Arrow or Feather file. ${AS_CSV}`],
  ['SQLite format 3', `This is an SQLite database. ${AS_CSV}`],
  ['SR\0\x04', 'This is an IDL save file. Save its arrays as HDF5 or NetCDF.'],
  ['\x80\x04\x95', 'This is a Python pickle. Save its arrays with numpy.savez.'],
  ['\x80\x05\x95', 'This is a Python pickle. Save its arrays with numpy.savez.'],
  ['ustar', ARCHIVE, 257],
  ['BZh', ARCHIVE],
  ['\xfd7zXZ', ARCHIVE],
  ['7z\xbc\xaf', ARCHIVE],
  ['Rar!', ARCHIVE],
  ['\x28\xb5\x2f\xfd', ARCHIVE],
];

const REFUSED_TEXTS: Record<TextKind, string> = {
  binary: 'Its content is in no known format.',
  marred: 'This seems to be text with control characters in it, such as colour codes or zeros.',
  wide: notUtf8().message,
  markup: 'This seems to be a web page or XML, as a failed download often leaves.',
  json: `This seems to be JSON. ${AS_CSV}`,
  code: 'This seems to be source code or a namelist.',
  plain: 'This is text, but no rows of numbers were found near its start.',
};

export const refusedBySignature = (file: LocalFile): string | undefined =>
  REFUSED_FORMATS.find(([signature, , position]) => file.hasSignature(signature, position))?.[1];

function whatItSeems(file: LocalFile): string {
  if (file.size === 0) return 'The file is empty.';
  if (isMatlab4(file)) return 'This is a MATLAB v4 file. Load it, and save it again with "-v7".';
  return refusedBySignature(file) ?? REFUSED_TEXTS[kindOfText(headOf(file))];
}

export const whyRefused = (file: LocalFile): string =>
  `Unsupported file type. ${whatItSeems(file)} Separatrix reads ${FORMATS_READ}.`;
