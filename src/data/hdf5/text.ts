import { ContainerError } from '../errors.ts';
import { wholeOf } from '../slabs.ts';
import { decodeNumbers, decodeReference, decodeTexts, packed, TYPE_CLASS } from './decode.ts';
import type { Hdf5File } from './file.ts';
import { hdf5 } from './library.ts';

const MAX_TEXT_BYTES = 2 ** 20;

/** The library searches the whole file for the target of each reference. */
const MAX_REFERENCES = 1000;

/** Returns the paths that a short array of references points to, such as a MATLAB cell's members. */
export function referencedPaths(file: Hdf5File, path: string): string[] | undefined {
  const { shape, ref_type, total_size: total } = file.metadata(path);
  if (!shape || ref_type !== 'object' || total === 0 || total > MAX_REFERENCES) return undefined;
  return file
    .read(path, wholeOf(shape), (address) =>
      Array.from({ length: total }, (_, i) => decodeReference(address + i * hdf5.SIZEOF_OBJ_REF)),
    )
    .map((reference) => file.referencedPath(reference) ?? '');
}

function read(file: Hdf5File, path: string, followCells: boolean): string[] | undefined {
  if (file.entry(path)?.kind !== 'dataset') return undefined;
  const type = file.metadata(path);
  const { shape, total_size: total } = type;
  if (!shape || total === 0 || total * type.size > MAX_TEXT_BYTES) return undefined;
  const whole = wholeOf(shape);

  if (type.type === TYPE_CLASS.text) {
    const texts = file.read(path, whole, (address) => decodeTexts(address, type, total));
    if (type.vlen || type.size > 1 || shape.length === 0) return texts;
    // NetCDF stores text as single characters along the last axis.
    const width = shape.at(-1) ?? 1;
    return Array.from({ length: total / width }, (_, row) =>
      texts.slice(row * width, (row + 1) * width).join(''),
    );
  }

  const attributes = file.attributes(path);
  const matlabClass = attributes.text('MATLAB_class');
  if (attributes.has('MATLAB_empty')) return matlabClass === 'char' ? [''] : undefined;
  if (matlabClass === 'char' && type.type === TYPE_CLASS.integer && type.size <= 4) {
    const codes = new Float64Array(total);
    file.read(path, whole, (address) => decodeNumbers(address, packed(type), codes));
    // MATLAB reverses the axes, so the rows of a character matrix are interleaved.
    const rows = Array.from(
      { length: shape.length === 2 && shape[0] > 1 ? shape[1] : 1 },
      () => '',
    );
    codes.forEach((code, i) => (rows[i % rows.length] += String.fromCharCode(code)));
    return rows;
  }
  const members = matlabClass === 'cell' && followCells ? referencedPaths(file, path) : undefined;
  const cells = members?.map((member) => read(file, member, false)?.[0]);
  return cells?.every((cell) => cell !== undefined) ? cells : undefined;
}

/** Returns the texts of a small dataset of strings, netCDF characters or MATLAB text, in C order. */
export function readTexts(file: Hdf5File, path: string): string[] | undefined {
  try {
    return read(file, path, true)?.map((text) => text.trim());
  } catch (error) {
    if (error instanceof ContainerError) return undefined;
    throw error;
  }
}
