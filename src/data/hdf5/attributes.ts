/** Reads attributes. Each function takes the library's handle of an open file. */
import type { AttributeValue } from '../containers/attributes.ts';
import {
  decodeNumbers,
  decodeReference,
  decodeSequences,
  decodeTexts,
  hasVariableLength,
  isNumeric,
  packed,
  TYPE_CLASS,
} from './decode.ts';
import { guarded, hdf5, LibraryError, withMemory, type Metadata } from './library.ts';

const MAX_ATTRIBUTE_BYTES = 2 ** 23;

function read<T>(
  fileId: bigint,
  path: string,
  name: string,
  suits: (type: Metadata) => boolean,
  decode: (address: number, type: Metadata) => T,
): T | undefined {
  const type = guarded(() => hdf5.get_attribute_metadata(fileId, path, name));
  const bytes = type.size * type.total_size;
  if (!suits(type) || bytes === 0) return undefined;
  if (bytes > MAX_ATTRIBUTE_BYTES) throw new LibraryError('oversized attribute');
  return withMemory(bytes, (address) => {
    const target = [fileId, path, name, BigInt(address)] as const;
    guarded(() => hdf5.get_attribute_data(...target));
    const value = decode(address, type);
    if (hasVariableLength(type)) guarded(() => hdf5.reclaim_vlen_memory(...target));
    return value;
  });
}

const isText = ({ type }: Metadata): boolean => type === TYPE_CLASS.text;

function decodeValue(address: number, type: Metadata): AttributeValue {
  if (isText(type)) return decodeTexts(address, type, type.total_size);
  const values = new Float64Array(type.total_size);
  decodeNumbers(address, packed(type), values);
  return values;
}

export function readAttribute(
  fileId: bigint,
  path: string,
  name: string,
): AttributeValue | undefined {
  return read(fileId, path, name, (type) => isText(type) || isNumeric(type), decodeValue);
}

export const SCALES_ATTRIBUTE = 'DIMENSION_LIST';

/** Returns, for each axis of a dataset, references to the dimension scales attached to it. */
export function readScaleReferences(fileId: bigint, dataset: string): Uint8Array[][] | undefined {
  return read(
    fileId,
    dataset,
    SCALES_ATTRIBUTE,
    (type) => type.vlen_type?.ref_type === 'object',
    (address, type) =>
      decodeSequences(address, type.total_size).map(([length, at]) =>
        Array.from({ length }, (_, i) => decodeReference(at + i * hdf5.SIZEOF_OBJ_REF)),
      ),
  );
}
