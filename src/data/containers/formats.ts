import { DataError } from '../errors.ts';
import type { Container, Format } from './container.ts';
import { hdf5Format } from './hdf5.ts';
import type { LocalFile } from './localFile.ts';

/** The first format that matches a file opens it, so one with an exact signature comes first. */
export const FORMATS: Format[] = [hdf5Format];

/** These formats are known by their first bytes, but cannot be opened. */
const REFUSED_FORMATS: [signature: string, message: string][] = [
  ...['CDF\x01', 'CDF\x02', 'CDF\x05'].map((signature): [string, string] => [
    signature,
    'This is a NetCDF-3 file, not HDF5. Convert it to NetCDF-4 with "nccopy -k nc4 in.nc out.nc".',
  ]),
  [
    'MATLAB 5.0',
    "This is a MATLAB v5 file, not HDF5. Save it again in MATLAB with save('name.mat', '-v7.3').",
  ],
  ['\x0e\x03\x13\x01', 'This is an HDF4 file, not HDF5. Convert it with "h4toh5".'],
  ['PK\x03\x04', 'This is a ZIP archive, not an HDF5 file. Unpack it first.'],
  ['\x1f\x8b', 'This is a gzip archive, not an HDF5 file. Unpack it first.'],
  [
    'version https://git-lfs',
    'This is a Git LFS pointer, not an HDF5 file. Fetch the real file with "git lfs pull".',
  ],
];

function whyRefused(file: LocalFile): string {
  if (file.size === 0) return 'The file is empty, so it is not HDF5.';
  return (
    REFUSED_FORMATS.find(([signature]) => file.hasSignature(signature))?.[1] ??
    'This is not an HDF5 file: it lacks the HDF5 signature, whatever its name says.'
  );
}

export function openContainer(file: LocalFile): Container {
  const format = FORMATS.find((candidate) => candidate.matches(file));
  if (!format) throw new DataError('not_hdf5', whyRefused(file));
  return format.open(file);
}

/** Tells whether the library of any format has leaked so much that this thread should be replaced. */
export const needsNewThread = (): boolean => FORMATS.some((format) => format.needsNewThread?.());
