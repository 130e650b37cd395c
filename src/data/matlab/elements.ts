/** Reads the tagged elements of a Level 5 MAT-file, as MathWorks' "MAT-File Format" gives them. */
import { Inflated } from '../binary/inflated.ts';
import { numbersIn, type NumberType } from '../binary/numbers.ts';
import { readExactly, type Bytes } from '../binary/stridedArray.ts';
import type { LocalFile } from '../containers/localFile.ts';
import { ContainerError } from '../errors.ts';

export const ELEMENT_TYPE = { matrix: 14, compressed: 15, utf8: 16 };
export const TAG_BYTES = 8;

/** The last three are the code units of UTF-8, UTF-16 and UTF-32. */
const NUMBER_TYPES: Partial<Record<number, NumberType>> = {
  1: { kind: 'int', size: 1 },
  2: { kind: 'uint', size: 1 },
  3: { kind: 'int', size: 2 },
  4: { kind: 'uint', size: 2 },
  5: { kind: 'int', size: 4 },
  6: { kind: 'uint', size: 4 },
  7: { kind: 'float', size: 4 },
  9: { kind: 'float', size: 8 },
  12: { kind: 'int', size: 8 },
  13: { kind: 'uint', size: 8 },
  16: { kind: 'uint', size: 1 },
  17: { kind: 'uint', size: 2 },
  18: { kind: 'uint', size: 4 },
};

/** The whole file, or the content of one compressed variable. */
export interface Stream {
  littleEndian: boolean;
  /** Tags are read from these bytes, which cost nothing to reach. */
  structure: Bytes;
  /** Values are read from these, which are the same but have passed their checksum. */
  values: Bytes;
}

export interface Element {
  stream: Stream;
  type: number;
  /** The position and the length of the content [bytes]. */
  position: number;
  length: number;
  /** The position of the element that follows. */
  next: number;
}

export const damagedVariable = (): ContainerError => new ContainerError('its structure is damaged');

export function elementAt(stream: Stream, at: number): Element {
  const tag = readExactly(stream.structure, at, TAG_BYTES);
  const word = (offset: number): number =>
    stream.littleEndian ? tag.readUInt32LE(offset) : tag.readUInt32BE(offset);
  // Content of up to four bytes may lie within the tag, with its length beside the type.
  const smallLength = word(0) >>> 16;
  const type = word(0) & 0xffff;
  if (smallLength > 4) throw damagedVariable();
  const position = at + TAG_BYTES;
  if (smallLength > 0)
    return { stream, type, position: at + 4, length: smallLength, next: position };
  const length = word(4);
  const next = position + (type === ELEMENT_TYPE.compressed ? length : 8 * Math.ceil(length / 8));
  return { stream, type, position, length, next };
}

/** Returns a function that gives the elements within a matrix, one at each call. */
export function partsOf(matrix: Element): () => Element {
  let at = matrix.position;
  return () => {
    const part = elementAt(matrix.stream, at);
    if (part.position + part.length > matrix.position + matrix.length) throw damagedVariable();
    at = part.next;
    return part;
  };
}

export function numberTypeOf({ type }: Element): NumberType {
  const numberType = NUMBER_TYPES[type];
  if (!numberType) throw damagedVariable();
  return numberType;
}

/** Returns the content of an element that describes a matrix, such as its name. */
export function contentOf({ stream, position, length }: Element, maxLength: number): Buffer {
  if (length > maxLength) throw damagedVariable();
  return readExactly(stream.structure, position, length);
}

export function numbersOf(element: Element, maxCount: number): number[] {
  const type = numberTypeOf(element);
  const content = contentOf(element, maxCount * type.size);
  return [...numbersIn(content, type, element.stream.littleEndian)];
}

/** This is the checksum of zlib's format (RFC 1950), which node:zlib does not offer by itself. */
function adler32(bytes: Uint8Array, sum: number): number {
  const modulus = 65_521;
  // The sums stay below 2³¹ for this many bytes.
  const run = 3800;
  let low = sum & 0xffff;
  let high = sum >>> 16;
  for (let start = 0; start < bytes.length; start += run) {
    for (let i = start, end = Math.min(start + run, bytes.length); i < end; i++) {
      low = (low + bytes[i]) | 0;
      high = (high + low) | 0;
    }
    low %= modulus;
    high %= modulus;
  }
  return high * 2 ** 16 + low;
}

/** Returns the element within a compressed one: two bytes of zlib header, deflate, and a checksum. */
export function unpacked(file: LocalFile, { stream, position, length }: Element): Element {
  if (length <= 6) throw damagedVariable();
  const expected = readExactly(file, position + length - 4, 4).readUInt32BE();
  const checksum = { initial: 1, update: adler32, expected };
  const content = new Inflated(file.part(position + 2, length - 6), checksum);
  const { littleEndian } = stream;
  return elementAt({ littleEndian, structure: content, values: content.verified }, 0);
}
