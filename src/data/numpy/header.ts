/** Reads the header of a .npy file, as NumPy's NEP 1 gives it. Nothing in it is ever evaluated. */
import { MAX_AXES } from '../binary/arrayTree.ts';
import { readExactly, type Bytes } from '../binary/stridedArray.ts';
import { ContainerError } from '../errors.ts';

export const NPY_SIGNATURE = '\x93NUMPY';
const MAX_HEADER_BYTES = 2 ** 18;

export interface NpyHeader {
  /** The type of an item: a text such as `<f8`, or a list of fields. */
  descr: unknown;
  isFortranOrder: boolean;
  shape: number[];
  /** The position of the first value [bytes]. */
  position: number;
}

export const damagedHeader = (): ContainerError => new ContainerError('its header is damaged');

/** These are a quoted text, a constant, a round bracket, a last comma, and Python 2's suffix L. */
const NOT_JSON =
  /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|True|False|None|[()]|,\s*(?=[)\]}])|(?<=\d)L/g;
const AS_JSON: Record<string, string> = {
  True: 'true',
  False: 'false',
  None: 'null',
  '(': '[',
  ')': ']',
};

/** The header is a Python dictionary of constants, which differs from JSON only in its spelling. */
function parseLiteral(text: string): Record<string, unknown> {
  const json = text.replace(NOT_JSON, (token) =>
    /^['"]/.test(token)
      ? JSON.stringify(token.slice(1, -1).replace(/\\(['"\\])/g, '$1'))
      : (AS_JSON[token] ?? ''),
  );
  try {
    return { ...(JSON.parse(json) as object) };
  } catch {
    throw damagedHeader();
  }
}

export function asShape(value: unknown): number[] {
  const isLength = (length: unknown): length is number =>
    Number.isSafeInteger(length) && (length as number) >= 0;
  if (!Array.isArray(value) || value.length > MAX_AXES || !value.every(isLength)) {
    throw damagedHeader();
  }
  return value;
}

export function readHeader(bytes: Bytes): NpyHeader {
  const start = readExactly(bytes, 0, 12);
  const version = start[6];
  if (start.toString('latin1', 0, 6) !== NPY_SIGNATURE || version < 1 || version > 3) {
    throw damagedHeader();
  }
  const lengthWidth = version === 1 ? 2 : 4;
  const length = start.readUIntLE(8, lengthWidth);
  if (length > MAX_HEADER_BYTES) {
    throw new ContainerError(`its header is larger than ${MAX_HEADER_BYTES / 2 ** 10} KiB`);
  }
  const text = readExactly(bytes, 8 + lengthWidth, length);
  const fields = parseLiteral(text.toString(version === 3 ? 'utf8' : 'latin1'));
  const isFortranOrder = fields.fortran_order;
  if (typeof isFortranOrder !== 'boolean') throw damagedHeader();
  const position = 8 + lengthWidth + length;
  return { descr: fields.descr, isFortranOrder, shape: asShape(fields.shape), position };
}
