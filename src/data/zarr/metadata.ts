/** Brings what versions 2 and 3 of Zarr say about an array into one form. */
import type { JsonObject } from '../../model/jsonObject.ts';
import type { GivenAttributes } from '../containers/treeContainer.ts';
import { ContainerError } from '../errors.ts';
import { dataTypeOfVersion2, dataTypeOfVersion3, indexReader, type DataType } from './dataTypes.ts';
import { damagedMetadata, listOf, objectOf, textOf, wholeNumbersOf } from './json.ts';

/** How a block of values became bytes. */
export interface Encoding {
  /** The axes in the order in which they are stored, with the fastest last. */
  order: number[];
  isLittleEndian: boolean;
  /** The names of the codecs that were then applied to the bytes, in that order. */
  codecs: string[];
}

/** A shard is one file that holds many chunks and an index of them. */
export interface Sharding {
  chunksPerShard: number[];
  index: Encoding;
  isIndexFirst: boolean;
}

export interface ArrayMetadata {
  shape: number[];
  chunkShape: number[];
  type: DataType;
  encoding: Encoding;
  sharding?: Sharding;
  /** The value of a chunk that was never written. */
  fill: number;
  /** Returns the name of the file at a place in the grid of chunks, or of shards. */
  keyOf(place: number[]): string;
  dimensionNames: (string | undefined)[];
  attributes: GivenAttributes;
}

const MAX_AXES = 32;
/** These codecs only lay values out or round them, so there is nothing to undo on the bytes. */
const LAYOUT_CODECS = ['bytes', 'transpose', 'vlen-utf8', 'vlen-bytes', 'bitround'];

const namesOf = (list: unknown): (string | undefined)[] =>
  listOf(list).map((name) => textOf(name) || undefined);

function attributeValue(value: unknown): GivenAttributes[string] {
  if (typeof value === 'boolean') return String(value);
  const items = Array.isArray(value) ? value : [value];
  if (value === null || items.length === 0) return undefined;
  if (items.every((item) => typeof item === 'string')) return items;
  const areNumbers = items.every((item) => typeof item === 'number' || item === null);
  return areNumbers ? Float64Array.from(items, (item) => item ?? NaN) : undefined;
}

/** Keeps the attributes that hold text or numbers. */
export const attributesOf = (json: unknown): GivenAttributes =>
  Object.fromEntries(
    Object.entries(objectOf(json)).map(([name, value]) => [name, attributeValue(value)]),
  );

/** A float that JSON cannot hold is a word such as `NaN`, or its bits in hexadecimal. */
function fillOf(value: unknown, type: DataType): number {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  if (typeof value !== 'string') return NaN;
  if (!value.startsWith('0x')) return Number(value);
  const bits = Buffer.from(value.slice(2), 'hex');
  return type.kind === 'f' && bits.length === type.size ? indexReader(bits, type, false)(0) : NaN;
}

function shapesOf(shape: unknown, chunkShape: unknown): { shape: number[]; chunkShape: number[] } {
  const lengths = wholeNumbersOf(shape, 0);
  const chunkLengths = wholeNumbersOf(chunkShape, lengths.includes(0) ? 0 : 1);
  if (lengths.length !== chunkLengths.length || lengths.length > MAX_AXES) throw damagedMetadata();
  return { shape: lengths, chunkShape: chunkLengths };
}

const joinedBy = (separator: string) => (place: number[]) => place.join(separator) || '0';

export function metadataOfVersion2(json: JsonObject, given: JsonObject): ArrayMetadata {
  const shapes = shapesOf(json.shape, json.chunks);
  const type = dataTypeOfVersion2(json.dtype);
  const axes = [...shapes.shape.keys()];
  const codecs = [...listOf(json.filters), ...(json.compressor ? [json.compressor] : [])];
  const fill = fillOf(json.fill_value, type);
  const attributes = attributesOf(given);
  // xarray keeps its _FillValue here. A zero is Zarr's own default, and is as likely a real value.
  const marksGaps = '_ARRAY_DIMENSIONS' in given && (fill !== 0 || 'scale_factor' in given);
  if (marksGaps && Number.isFinite(fill)) attributes._FillValue ??= fill;
  return {
    ...shapes,
    type,
    encoding: {
      order: json.order === 'F' ? axes.toReversed() : axes,
      isLittleEndian: !textOf(json.dtype).startsWith('>'),
      codecs: codecs
        .map((codec) => textOf(objectOf(codec).id))
        .filter((name) => !LAYOUT_CODECS.includes(name)),
    },
    // Where there is no fill value, zarr-python leaves out a chunk of zeros.
    fill: json.fill_value === null ? 0 : fill,
    keyOf: joinedBy(textOf(json.dimension_separator) || '.'),
    dimensionNames: namesOf(given._ARRAY_DIMENSIONS),
    attributes,
  };
}

interface Extension {
  name: string;
  configuration: JsonObject;
}

function extensionOf(json: unknown): Extension {
  const { name, configuration } = objectOf(json);
  return {
    name: (textOf(json) || textOf(name)).replace(/^numcodecs\./, ''),
    configuration: objectOf(configuration),
  };
}

function encodingOf(json: unknown, axisCount: number): Encoding {
  const codecs = listOf(json).map(extensionOf);
  let order = Array.from({ length: axisCount }, (_, axis) => axis);
  for (const { configuration } of codecs.filter(({ name }) => name === 'transpose')) {
    const before = order;
    order = wholeNumbersOf(configuration.order, 0).map((axis) => before[axis]);
    if (order.length !== axisCount || before.some((axis) => !order.includes(axis))) {
      throw damagedMetadata();
    }
  }
  return {
    order,
    isLittleEndian: !codecs.some(({ configuration }) => configuration.endian === 'big'),
    codecs: codecs.map(({ name }) => name).filter((name) => !LAYOUT_CODECS.includes(name)),
  };
}

function chunkingOf(
  json: JsonObject,
): Pick<ArrayMetadata, 'shape' | 'chunkShape' | 'encoding' | 'sharding'> {
  const grid = extensionOf(json.chunk_grid);
  if (grid.name !== 'regular' || listOf(json.storage_transformers).length > 0) {
    throw new ContainerError('its chunks are not stored on a regular grid');
  }
  const outer = shapesOf(json.shape, grid.configuration.chunk_shape);
  const axisCount = outer.shape.length;
  const codecs = listOf(json.codecs).map(extensionOf);
  if (codecs.length !== 1 || codecs[0].name !== 'sharding_indexed') {
    return { ...outer, encoding: encodingOf(json.codecs, axisCount) };
  }
  const { configuration } = codecs[0];
  const inner = shapesOf(json.shape, configuration.chunk_shape);
  const ratios = outer.chunkShape.map((length, axis) => length / inner.chunkShape[axis]);
  return {
    ...inner,
    encoding: encodingOf(configuration.codecs, axisCount),
    sharding: {
      chunksPerShard: wholeNumbersOf(ratios, 1),
      index: encodingOf(configuration.index_codecs, axisCount + 1),
      isIndexFirst: configuration.index_location === 'start',
    },
  };
}

export function metadataOfVersion3(json: JsonObject): ArrayMetadata {
  const type = dataTypeOfVersion3(json.data_type);
  const keys = extensionOf(json.chunk_key_encoding);
  const separator = textOf(keys.configuration.separator);
  const attributes = attributesOf(json.attributes);
  // xarray writes the _FillValue of floats as a float64 in Base64.
  const marker = Buffer.from(textOf(objectOf(json.attributes)._FillValue), 'base64');
  if (marker.length === 8) attributes._FillValue = marker.readDoubleLE();
  return {
    ...chunkingOf(json),
    type,
    fill: fillOf(json.fill_value, type),
    keyOf:
      keys.name === 'v2'
        ? joinedBy(separator || '.')
        : (place) => ['c', ...place].join(separator || '/'),
    dimensionNames: namesOf(json.dimension_names),
    attributes,
  };
}
