/** Reads one matrix: its class, its shape, and its numbers or text. */
import { MAX_AXES, paddedText, type StoredTexts } from '../binary/arrayTree.ts';
import { numbersIn } from '../binary/numbers.ts';
import { packedStrides, readExactly, stridedArray } from '../binary/stridedArray.ts';
import type { StoredArray } from '../containers/container.ts';
import { product } from '../slabs.ts';
import {
  contentOf,
  damagedVariable,
  ELEMENT_TYPE,
  numbersOf,
  numberTypeOf,
  partsOf,
  type Element,
} from './elements.ts';

const MAX_NAME_BYTES = 1024;
const MAX_FIELD_NAMES_BYTES = 2 ** 22;
const COMPLEX_FLAG = 0x800;

/** The classes are numbered from 1. Tables, strings, datetimes and other classes are opaque. */
const CLASSES = `cell struct object char sparse float64 float32 int8 uint8 int16 uint16 int32 uint32
  int64 uint64 function opaque`.split(/\s+/);

export interface Matrix {
  name: string;
  className: string;
  isComplex: boolean;
  /** MATLAB's first axis runs fastest, so the axes are reversed, as they are in a v7.3 file. */
  shape: number[];
  /** Returns the next of the elements that follow the name. */
  nextPart(): Element;
}

export const nameIn = (element: Element): string => paddedText(contentOf(element, MAX_NAME_BYTES));

export function readMatrix(element: Element): Matrix {
  if (element.type !== ELEMENT_TYPE.matrix) throw damagedVariable();
  const nextPart = partsOf(element);
  // An empty member of a cell or a struct may be written as a tag alone.
  if (element.length === 0) {
    return { name: '', className: 'float64', isComplex: false, shape: [0, 0], nextPart };
  }
  const [flags] = numbersOf(nextPart(), 2);
  const className = CLASSES[(flags & 0xff) - 1];
  if (!className) throw damagedVariable();
  const shape = className === 'opaque' ? [] : numbersOf(nextPart(), MAX_AXES).reverse();
  if (!shape.every((length) => Number.isInteger(length) && length >= 0)) throw damagedVariable();
  const isComplex = (flags & COMPLEX_FLAG) !== 0;
  return { name: nameIn(nextPart()), className, isComplex, shape, nextPart };
}

export function fieldNamesOf(struct: Matrix): string[] {
  const [width] = numbersOf(struct.nextPart(), 1);
  const names = contentOf(struct.nextPart(), MAX_FIELD_NAMES_BYTES);
  if (names.length === 0) return [];
  if (!(Number.isInteger(width) && width > 0)) throw damagedVariable();
  return Array.from({ length: Math.floor(names.length / width) }, (_, i) =>
    paddedText(names.subarray(i * width, (i + 1) * width)),
  );
}

/** MATLAB stores whole numbers in the narrowest type that holds them, whatever their class. */
export function numbersOfMatrix({ className, shape, nextPart }: Matrix): StoredArray {
  const element = nextPart();
  const { stream, position, length } = element;
  const type = numberTypeOf(element);
  if (length !== product(shape) * type.size) throw damagedVariable();
  const place = { bytes: stream.values, position, shape, strides: packedStrides(shape, type.size) };
  return { ...stridedArray(place, type, stream.littleEndian), type: className };
}

function charactersIn(element: Element): string[] {
  const { stream, position, length } = element;
  const content = readExactly(stream.values, position, length);
  // The shape counts UTF-16 code units.
  if (element.type === ELEMENT_TYPE.utf8) return content.toString().split('');
  const codes = numbersIn(content, numberTypeOf(element), stream.littleEndian);
  return Array.from(codes, (code) => String.fromCharCode(code));
}

/** Each row of a character matrix is one text. */
export function textsOfMatrix({ shape, nextPart }: Matrix): StoredTexts {
  if (shape.includes(0)) return { shape: [], width: 0, read: () => [''] };
  const element = nextPart();
  const rowCount = shape.length === 2 && shape[0] > 1 ? shape[1] : 1;
  function read(): string[] {
    const characters = charactersIn(element);
    const rows = Array.from({ length: rowCount }, () => '');
    characters.forEach((character, i) => (rows[i % rowCount] += character));
    return rows;
  }
  return { shape: rowCount > 1 ? [rowCount] : [], width: element.length / rowCount, read };
}
