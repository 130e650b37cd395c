/** Says what a file seems to be when no format opens it. */
import { FORMATS_READ } from '../../model/uploadRules.ts';
import { isMatlab4 } from '../matlab/format.ts';
import type { LocalFile } from './localFile.ts';

/** These formats are known by their first bytes, but cannot be opened. */
const REFUSED_FORMATS: [signature: string, message: string][] = [
  ['\x0e\x03\x13\x01', 'This is an HDF4 file. Convert it with "h4toh5".'],
  ['\x1f\x8b', 'This is a gzip archive. Unpack it first.'],
  [
    'version https://git-lfs',
    'This is a Git LFS pointer. Fetch the real file with "git lfs pull".',
  ],
];

function whatItSeems(file: LocalFile): string {
  if (file.size === 0) return 'The file is empty.';
  if (isMatlab4(file)) return 'This is a MATLAB v4 file. Load it, and save it again with "-v7".';
  return (
    REFUSED_FORMATS.find(([signature]) => file.hasSignature(signature))?.[1] ??
    'Its content is in no known format.'
  );
}

export const whyRefused = (file: LocalFile): string =>
  `Unsupported file type. ${whatItSeems(file)} Separatrix reads ${FORMATS_READ}.`;
