/** Presents a dataset, or one field of a compound dataset, as an array of numbers. */
import { posix } from 'node:path';
import { nameOfNumberType } from '../binary/numbers.ts';
import type { Dimension, StoredArray } from '../containers/container.ts';
import {
  formatCount,
  MAX_CHUNK_BYTES,
  MAX_COMPRESSION_RATIO,
  MAX_UNCHECKED_VALUES,
  MAX_VALUES_PER_REPLY,
} from '../limits.ts';
import { product, sliceOf, wholeOf, type Slab } from '../slabs.ts';
import {
  decodeNumbers,
  decodeSequences,
  isNumeric,
  numberTypeOf,
  packed,
  TYPE_CLASS,
  type Placement,
} from './decode.ts';
import type { Hdf5File } from './file.ts';
import type { Metadata } from './library.ts';

const MAX_BYTES_PER_READ = 2 ** 25;
const MAX_RAGGED_ROWS = 100_000;

const numberTypeName = (type: Metadata): string => nameOfNumberType(numberTypeOf(type));

function typeName(type: Metadata): string {
  if (type.type === TYPE_CLASS.float || type.type === TYPE_CLASS.integer) {
    return numberTypeName(type);
  }
  const names = Object.entries({ ...TYPE_CLASS, table: TYPE_CLASS.compound });
  return names.findLast(([, code]) => code === type.type)?.[0] ?? 'opaque';
}

function hasLittleEndianPart(type: Metadata): boolean {
  if (type.compound_type) return type.compound_type.members.some(hasLittleEndianPart);
  return type.array_type ? hasLittleEndianPart(type.array_type) : type.littleEndian;
}

/** Finds a field within a record. A field of an array type adds the axes `innerShape`. */
function locateField(
  record: Metadata,
  names: string[],
): (Placement & { innerShape: number[] }) | undefined {
  let type = record;
  let offset = 0;
  for (const name of names) {
    const member = type.compound_type?.members.find((member) => member.name === name);
    if (!member) return undefined;
    type = member;
    offset += member.offset;
  }
  const innerShape: number[] = [];
  for (; type.array_type; type = type.array_type) innerShape.push(...(type.array_type.shape ?? []));
  // The library swaps the bytes of a record that is big-endian throughout, but not of a mixed one.
  const littleEndian = type.littleEndian || !hasLittleEndianPart(record);
  const perRecord = product(innerShape);
  return { type, offset, innerShape, littleEndian, recordSize: record.size, perRecord };
}

export function fieldsOf(type: Metadata): string[][] {
  return (type.compound_type?.members ?? []).flatMap((member) =>
    member.compound_type
      ? fieldsOf(member).map((names) => [member.name, ...names])
      : [[member.name]],
  );
}

/** NetCDF-4 stores a dimension that has no coordinate as a dataset that reads as zeros. */
export function isPlaceholder(file: Hdf5File, dataset: string): boolean {
  const name = file.attributes(dataset).text('NAME');
  return name?.startsWith('This is a netCDF dimension but not a netCDF variable') ?? false;
}

/** Returns the dimension scale that is attached to each axis. A placeholder gives only its name. */
function attachedScales(file: Hdf5File, dataset: string): Dimension[] {
  const references = file.scaleReferences(dataset);
  return (file.metadata(dataset).shape ?? []).map((_, axis) => {
    const reference = references?.[axis]?.[0];
    const scale = reference && file.referencedPath(reference);
    if (!scale) return {};
    const hasValues = file.entry(scale)?.kind === 'dataset' && !isPlaceholder(file, scale);
    return hasValues ? { scale } : { label: posix.basename(scale) };
  });
}

function problemOf(file: Hdf5File, dataset: string, place: Placement): string | undefined {
  const { shape, chunks, size, total_size: records, virtual_sources } = file.metadata(dataset);
  const attributes = file.attributes(dataset);
  if (!shape || records === 0 || attributes.has('MATLAB_empty')) return 'it is empty';
  if (virtual_sources) return 'it is a virtual dataset, and other files are never opened';
  if (isPlaceholder(file, dataset)) return 'it is a netCDF dimension, which has no values';
  if (place.type.compound_type) return 'it is a table; choose one of its fields';
  if (place.type.type === TYPE_CLASS.text || attributes.text('MATLAB_class') === 'char') {
    return 'it holds text, not numbers';
  }
  if (attributes.has('MATLAB_object_decode')) return 'it is a MATLAB object, not a plain array';
  if (!isNumeric(place.type)) return 'it does not hold real numbers';
  const values = records * place.perRecord;
  if (values > MAX_UNCHECKED_VALUES && records * size > file.size * MAX_COMPRESSION_RATIO) {
    return `it declares ${formatCount(values)} values, too many for a file of ${formatCount(file.size)} bytes`;
  }
  if (product(chunks ?? []) * size > MAX_CHUNK_BYTES) {
    return `its chunks are larger than the limit of ${MAX_CHUNK_BYTES / 2 ** 20} MiB`;
  }
  return undefined;
}

/** Reads a large slab of records in pieces, so that the library's heap stays small. */
function readRecords(
  file: Hdf5File,
  dataset: string,
  place: Placement,
  slab: Slab,
  into: Float64Array,
  origin?: bigint,
): void {
  const axis = slab.count.findIndex((length) => length > 1);
  if (axis < 0 || product(slab.count) * place.recordSize <= MAX_BYTES_PER_READ) {
    file.read(dataset, slab, (address) => decodeNumbers(address, place, into, origin));
    return;
  }
  const length = slab.count[axis];
  const half = Math.floor(length / 2);
  for (const [from, to] of [
    [0, half],
    [half, length],
  ]) {
    const piece = {
      start: slab.start.with(axis, slab.start[axis] + from),
      count: slab.count.with(axis, to - from),
    };
    const share = into.subarray((into.length / length) * from, (into.length / length) * to);
    readRecords(file, dataset, place, piece, share, origin);
  }
}

/** Reads rows of variable length into memory, and pads them with NaN to the length of the longest. */
function raggedArray(file: Hdf5File, dataset: string, element: Metadata): StoredArray {
  const { shape, total_size: rows } = file.metadata(dataset);
  const nothing = { shape: [0], type: 'sequence', read: () => new Float64Array() };
  const empty = { ...nothing, problem: 'it is empty' };
  const tooLong = { ...nothing, problem: 'it has too many variable-length values' };
  if (!shape || rows === 0) return empty;
  if (rows > MAX_RAGGED_ROWS) return tooLong;
  return file.read(dataset, wholeOf(shape), (address): StoredArray => {
    const sequences = decodeSequences(address, rows);
    const longest = sequences.reduce((most, [length]) => Math.max(most, length), 0);
    if (longest === 0) return empty;
    if (rows * longest > MAX_VALUES_PER_REPLY) return tooLong;
    const values = new Float64Array(rows * longest).fill(NaN);
    sequences.forEach(([length, at], row) => {
      decodeNumbers(at, packed(element), values.subarray(row * longest, row * longest + length));
    });
    const paddedShape = [...shape, longest];
    return {
      shape: paddedShape,
      type: 'float64',
      numberType: numberTypeName(element),
      read: (slab) => sliceOf(values, paddedShape, slab),
      dimensions: () => [],
    };
  });
}

/** Returns the dataset, or the field that `names` leads to. A missing field gives undefined. */
export function storedArray(
  file: Hdf5File,
  dataset: string,
  names: string[],
): StoredArray | undefined {
  const record = file.metadata(dataset);
  const place = locateField(record, names);
  if (!place) return undefined;
  if (record.vlen_type && isNumeric(record.vlen_type)) {
    return raggedArray(file, dataset, record.vlen_type);
  }
  const rank = record.shape?.length ?? 0;
  const isEmpty = !record.shape || file.attributes(dataset).has('MATLAB_empty');
  return {
    shape: isEmpty ? [0] : [...(record.shape ?? []), ...place.innerShape],
    type: typeName(place.type),
    numberType: numberTypeName(place.type),
    problem: problemOf(file, dataset, place),
    dimensions: () => attachedScales(file, dataset),
    fillValue: () =>
      isNumeric(record) && record.total_size > 1 ? file.fillValue(dataset) : undefined,
    read({ start, count }, origin) {
      const records = { start: start.slice(0, rank), count: count.slice(0, rank) };
      const values = new Float64Array(product(records.count) * place.perRecord);
      readRecords(file, dataset, place, records, values, origin);
      if (product(count) >= values.length) return values;
      const withinRecords = { start: start.map((at, axis) => (axis < rank ? 0 : at)), count };
      return sliceOf(values, [...records.count, ...place.innerShape], withinRecords);
    },
  };
}
