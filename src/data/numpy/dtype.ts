/** Reads NumPy's description of an item's type. */
import type { NumberType } from '../binary/numbers.ts';
import { ContainerError } from '../errors.ts';
import { product } from '../slabs.ts';
import { asShape, damagedHeader } from './header.ts';

const MAX_FIELD_DEPTH = 16;

export interface Field {
  name: string;
  /** The position of the field within its record [bytes]. */
  offset: number;
  /** A field may hold an array in each record. */
  shape: number[];
  dtype: Dtype;
}

/** The size is that of one item [bytes]. */
export type Dtype = { size: number } & (
  | { holds: 'numbers'; type: NumberType; littleEndian: boolean; timeUnit?: string }
  | { holds: 'bytes' | 'unicode'; littleEndian: boolean }
  | { holds: 'fields'; fields: Field[] }
  | { holds: 'other'; name: string; problem: string }
);

const NUMBER_KINDS: Partial<Record<string, [NumberType['kind'], sizes: number[]]>> = {
  b: ['uint', [1]],
  i: ['int', [1, 2, 4, 8]],
  u: ['uint', [1, 2, 4, 8]],
  f: ['float', [2, 4, 8, 16]],
};

/** Months and years are absent, because they differ in length. */
const TIME_UNITS = new Map(
  Object.entries({
    W: '7 day',
    D: 'day',
    h: 'h',
    m: 'min',
    s: 's',
    ms: 'ms',
    us: 'µs',
    ns: 'ns',
    ps: 'ps',
  }),
);

function timeType(isDate: boolean, tick: string, littleEndian: boolean): Dtype {
  const [, multiple, code] = /^(\d*)(.*)$/.exec(tick) ?? [];
  const unit = TIME_UNITS.get(code);
  if (!unit) {
    const problem = 'its times are not counted in a unit from weeks to picoseconds';
    return { size: 8, holds: 'other', name: isDate ? 'datetime64' : 'timedelta64', problem };
  }
  const timeUnit = `${multiple} ${unit}${isDate ? ' since 1970-01-01' : ''}`.trim();
  return { size: 8, holds: 'numbers', type: { kind: 'int', size: 8 }, littleEndian, timeUnit };
}

function simpleType(text: string): Dtype {
  const [, order, code, digits, tick = ''] =
    /^([<>|=]?)([a-z])(\d*)(?:\[(\w+)\])?$/i.exec(text) ?? [];
  if (!code) throw damagedHeader();
  if (code === 'O') {
    throw new ContainerError(
      'it holds pickled Python objects, which are never loaded; save each as an array of its own',
    );
  }
  const size = Number(digits);
  const littleEndian = order !== '>';
  if (code === 'S') return { size, holds: 'bytes', littleEndian };
  if (code === 'U') return { size: 4 * size, holds: 'unicode', littleEndian };
  if (code === 'M' || code === 'm') return timeType(code === 'M', tick, littleEndian);
  if (code === 'c') {
    const problem = 'it holds complex numbers; save its real and imaginary parts';
    return { size, holds: 'other', name: 'complex', problem };
  }
  const [kind, sizes] = NUMBER_KINDS[code] ?? [];
  return kind && sizes?.includes(size) && (littleEndian || size <= 8)
    ? { size, holds: 'numbers', type: { kind, size }, littleEndian }
    : { size, holds: 'other', name: 'opaque', problem: 'it does not hold real numbers' };
}

export function parseDtype(descr: unknown, depth = 0): Dtype {
  if (typeof descr === 'string') return simpleType(descr);
  if (!Array.isArray(descr) || depth > MAX_FIELD_DEPTH) throw damagedHeader();
  const fields: Field[] = [];
  let size = 0;
  for (const entry of descr) {
    if (!Array.isArray(entry)) throw damagedHeader();
    const [label, type, lengths = []] = entry as unknown[];
    // A field that has a title is written as (title, name).
    const name: unknown = Array.isArray(label) ? label[1] : label;
    if (typeof name !== 'string') throw damagedHeader();
    const field = {
      name,
      offset: size,
      shape: asShape(lengths),
      dtype: parseDtype(type, depth + 1),
    };
    size += field.dtype.size * product(field.shape);
    // A field without a name is padding.
    if (name !== '') fields.push(field);
  }
  return { size, holds: 'fields', fields };
}
