import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { DataError } from '../errors.ts';

const signature = '\x89HDF\r\n\x1a\n';

const otherFormats: [start: string, message: string][] = [
  ...['CDF\x01', 'CDF\x02', 'CDF\x05'].map((start): [string, string] => [
    start,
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

export const incompleteFile = (): DataError =>
  new DataError(
    'incomplete_file',
    'The file is incomplete: it is truncated before the end that its header records. Copy it again from its source.',
  );

/** Returns the file's size and the place of its signature, or says what it is if it is not HDF5. */
export function checkSignature(localPath: string): { size: number; base: number } {
  const descriptor = openSync(localPath, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const textAt = (position: number, length: number): string => {
      const bytes = Buffer.alloc(length);
      return bytes.toString('latin1', 0, readSync(descriptor, bytes, 0, length, position));
    };
    // A user block of 512 bytes, or any later power of two, may come first.
    for (let position = 0; position < size; position = Math.max(512, position * 2)) {
      if (textAt(position, signature.length) !== signature) continue;
      if (size - position < 96) throw incompleteFile();
      return { size, base: position };
    }
    if (size === 0) throw new DataError('not_hdf5', 'The file is empty, so it is not HDF5.');
    const head = textAt(0, 32);
    if (head.startsWith('MATLAB 7.3')) throw incompleteFile();
    throw new DataError(
      'not_hdf5',
      otherFormats.find(([start]) => head.startsWith(start))?.[1] ??
        'This is not an HDF5 file: it lacks the HDF5 signature, whatever its name says.',
    );
  } finally {
    closeSync(descriptor);
  }
}
