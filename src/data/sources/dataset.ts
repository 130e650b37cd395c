/** A dataset, or one field of a compound dataset, as a source. */
import {
  decodeNumbers,
  decodeSequences,
  isNumeric,
  packed,
  typeClass,
  type Placement,
} from '../hdf5/decode.ts';
import type { Hdf5File, Slab } from '../hdf5/file.ts';
import type { Metadata } from '../hdf5/library.ts';
import { grouped, limits } from '../limits.ts';
import { lazy } from '../memo.ts';
import { columnSource, columnsOf } from './columns.ts';
import { statedDimensions, isPlaceholder } from './dimensions.ts';
import { cannotRead, causeOf } from './faults.ts';
import { scalingDoubt, unpacker } from './packing.ts';
import { product, sliceOf, sourceInMemory, unreadable, wholeOf, type Source } from './source.ts';
import { statedUnit } from './statedUnit.ts';

const mostBytesAtOnce = 2 ** 25;
const mostSequences = 100_000;

function typeName({ type, size, signed }: Metadata): string {
  if (type === typeClass.float) return `float${8 * size}`;
  if (type === typeClass.integer) return `${signed ? '' : 'u'}int${8 * size}`;
  const names = Object.entries({ ...typeClass, table: typeClass.compound });
  return names.findLast(([, code]) => code === type)?.[0] ?? 'opaque';
}

function hasLittleEndianPart(type: Metadata): boolean {
  if (type.compound_type) return type.compound_type.members.some(hasLittleEndianPart);
  return type.array_type ? hasLittleEndianPart(type.array_type) : type.littleEndian;
}

/** Finds a field within a record, and the axes that array types add on the way. */
function locate(record: Metadata, fields: string[]): (Placement & { inner: number[] }) | undefined {
  let [type, offset] = [record, 0];
  for (const name of fields) {
    const member = type.compound_type?.members.find((member) => member.name === name);
    if (!member) return undefined;
    [type, offset] = [member, offset + member.offset];
  }
  const inner: number[] = [];
  for (; type.array_type; type = type.array_type) inner.push(...(type.array_type.shape ?? []));
  // The library turns records that are big-endian throughout, and leaves mixed ones as they are.
  const littleEndian = type.littleEndian || !hasLittleEndianPart(record);
  return { type, offset, inner, littleEndian, recordSize: record.size, perRecord: product(inner) };
}

function membersOf(type: Metadata): string[] {
  return (type.compound_type?.members ?? []).flatMap((member) =>
    member.compound_type ? membersOf(member).map((name) => `${member.name}/${name}`) : member.name,
  );
}

/** The paths of a table's fields or columns, relative to it. */
export const fieldsOf = (file: Hdf5File, dataset: string): string[] =>
  columnsOf(file, dataset)?.names ?? membersOf(file.metadata(dataset));

function problemOf(file: Hdf5File, dataset: string, place: Placement): string | undefined {
  const { shape, chunks, size, total_size: records, virtual_sources } = file.metadata(dataset);
  const attributes = file.attributes(dataset);
  if (!shape || records === 0 || attributes.has('MATLAB_empty')) return 'it is empty';
  if (virtual_sources) return 'it is a virtual dataset, and other files are never opened';
  if (isPlaceholder(file, dataset)) return 'it is a netCDF dimension, which has no values';
  if (place.type.compound_type) return 'it is a table; choose one of its fields';
  if (place.type.type === typeClass.text || attributes.text('MATLAB_class') === 'char') {
    return 'it holds text, not numbers';
  }
  if (attributes.has('MATLAB_object_decode')) return 'it is a MATLAB object, not a plain array';
  if (!isNumeric(place.type)) return 'it does not hold real numbers';
  const values = records * place.perRecord;
  if (values > limits.unbackedValues && records * size > file.size * limits.compressionRatio) {
    return `it declares ${grouped(values)} values, too many for a file of ${grouped(file.size)} bytes`;
  }
  if (product(chunks ?? []) * size > limits.chunkBytes) {
    return `its chunks are larger than the limit of ${limits.chunkBytes / 2 ** 20} MiB`;
  }
  return undefined;
}

/** Reads whole records in pieces, so that the library's heap stays small. */
function readRecords(
  file: Hdf5File,
  dataset: string,
  place: Placement,
  slab: Slab,
  into: Float64Array,
  origin?: bigint,
): void {
  const axis = slab.count.findIndex((length) => length > 1);
  if (axis < 0 || product(slab.count) * place.recordSize <= mostBytesAtOnce) {
    file.read(dataset, slab, (address) => decodeNumbers(address, place, into, origin));
    return;
  }
  const [start, length] = [slab.start[axis], slab.count[axis]];
  const half = Math.floor(length / 2);
  for (const [from, to] of [
    [0, half],
    [half, length],
  ]) {
    const piece = {
      start: slab.start.with(axis, start + from),
      count: slab.count.with(axis, to - from),
    };
    const share = into.subarray((into.length / length) * from, (into.length / length) * to);
    readRecords(file, dataset, place, piece, share, origin);
  }
}

/** Variable-length rows, padded with NaN to the longest. */
function raggedSource(file: Hdf5File, path: string, element: Metadata): Source {
  const { shape, total_size: rows } = file.metadata(path);
  const tooLong = unreadable(path, 'sequence', 'it has too many variable-length values');
  if (!shape || rows === 0) return unreadable(path, 'sequence', 'it is empty');
  if (rows > mostSequences) return tooLong;
  return file.read(path, wholeOf(shape), (address) => {
    const sequences = decodeSequences(address, rows);
    const longest = sequences.reduce((most, [length]) => Math.max(most, length), 0);
    if (longest === 0) return unreadable(path, 'sequence', 'it is empty');
    if (rows * longest > limits.valuesPerReply) return tooLong;
    const values = new Float64Array(rows * longest).fill(NaN);
    sequences.forEach(([length, at], row) => {
      decodeNumbers(at, packed(element), values.subarray(row * longest, row * longest + length));
    });
    unpacker(file.attributes(path), element)(values);
    return sourceInMemory(path, values, [...shape, longest], statedUnit(file, path, []));
  });
}

export function datasetSource(
  file: Hdf5File,
  dataset: string,
  fields: string[],
): Source | undefined {
  const record = file.metadata(dataset);
  const place = locate(record, fields);
  if (!place) {
    const matrix = fields.length === 1 ? datasetSource(file, dataset, []) : undefined;
    return matrix && columnSource(file, matrix, fields[0]);
  }
  if (record.vlen_type && isNumeric(record.vlen_type)) {
    return raggedSource(file, dataset, record.vlen_type);
  }
  const path = [dataset, ...fields].join('/');
  const attributes = file.attributes(dataset);
  const rank = record.shape?.length ?? 0;
  const isEmpty = !record.shape || attributes.has('MATLAB_empty');
  const shape = isEmpty ? [0] : [...(record.shape ?? []), ...place.inner];
  const problem = problemOf(file, dataset, place);
  const unpack = lazy(() => {
    const hasFill = isNumeric(record) && record.total_size > 1;
    return unpacker(attributes, place.type, hasFill ? file.fillValue(dataset) : undefined);
  });

  function read({ start, count }: Slab, place: Placement & { inner: number[] }, origin?: bigint) {
    if (problem) throw cannotRead(path, problem);
    const records = { start: start.slice(0, rank), count: count.slice(0, rank) };
    let values: Float64Array = new Float64Array(product(records.count) * place.perRecord);
    try {
      readRecords(file, dataset, place, records, values, origin);
    } catch (error) {
      throw cannotRead(path, causeOf(error, file, dataset));
    }
    if (product(count) < values.length) {
      const within = { start: start.map((at, axis) => (axis < rank ? 0 : at)), count };
      values = sliceOf(values, [...records.count, ...place.inner], within);
    }
    unpack()(values);
    return values;
  }

  const source: Source = {
    path,
    shape,
    problem,
    type: typeName(place.type),
    doubt: () => scalingDoubt(attributes),
    unit: lazy(() => {
      const text = statedUnit(file, dataset, fields);
      return text === undefined ? undefined : { text };
    }),
    dimensions: lazy(() => {
      const stated = statedDimensions(file, dataset);
      return shape.map((_, axis) => stated[axis] ?? {});
    }),
    read: (slab) => read(slab, place),
  };
  if (!source.type.endsWith('int64') || attributes.has('scale_factor')) return source;
  return {
    ...source,
    shifted: (origin) => ({ ...source, read: (slab) => read(slab, place, origin) }),
  };
}
