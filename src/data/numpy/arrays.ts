/** Adds the content of one .npy file to a tree. */
import { MAX_AXES, paddedText, type ArrayTree } from '../binary/arrayTree.ts';
import { numbersIn } from '../binary/numbers.ts';
import {
  itemsOf,
  packedStrides,
  stridedArray,
  type Bytes,
  type Placement,
} from '../binary/stridedArray.ts';
import type { StoredArray } from '../containers/container.ts';
import { asPathName, unreadableArray } from '../containers/treeContainer.ts';
import { ContainerError } from '../errors.ts';
import { product } from '../slabs.ts';
import { parseDtype, type Dtype } from './dtype.ts';
import { damagedHeader, readHeader } from './header.ts';

const MAX_CODE_POINT = 0x10_ffff;
/** NumPy's "not a time" is the least 64-bit integer. */
const NOT_A_TIME = -(2 ** 63);

/** The bytes of one .npy file, which may lie in an archive. */
export interface NpyContent {
  size: number;
  header: Bytes;
  /** These are the same bytes, once they have passed any checksum. */
  values: Bytes;
}

export interface NpyArray {
  place: Placement;
  dtype: Dtype;
}

/** The header promises more values than the content holds. */
export class CutShort extends ContainerError {}

export function locateArray(content: NpyContent): NpyArray {
  const { descr, isFortranOrder, shape, position } = readHeader(content.header);
  const dtype = parseDtype(descr);
  if (!Number.isSafeInteger(dtype.size)) throw damagedHeader();
  if (!(position + product(shape) * dtype.size <= content.size)) {
    throw new CutShort('its data is cut short');
  }
  const strides = isFortranOrder
    ? packedStrides(shape.toReversed(), dtype.size).reverse()
    : packedStrides(shape, dtype.size);
  return { place: { bytes: content.values, position, shape, strides }, dtype };
}

function unicodeText(bytes: Buffer, littleEndian: boolean): string {
  const codes = numbersIn(bytes, { kind: 'uint', size: 4 }, littleEndian);
  const characters = Array.from(codes, (code) =>
    code <= MAX_CODE_POINT ? String.fromCodePoint(code) : '\uFFFD',
  );
  return characters.join('').split('\0', 1)[0];
}

function withoutMissingTimes(times: StoredArray): StoredArray {
  return {
    ...times,
    read(slab, origin) {
      const values = times.read(slab, origin);
      for (let i = 0; i < values.length; i++) if (values[i] <= NOT_A_TIME) values[i] = NaN;
      return values;
    },
  };
}

/** A structured array becomes a group, with a dataset for each field. The root's path is empty. */
export function addArray(tree: ArrayTree, path: string, { place, dtype }: NpyArray): void {
  const { shape } = place;
  if (shape.length > MAX_AXES) {
    tree.addArray(path, unreadableArray('unknown', `it has more than ${MAX_AXES} axes`));
  } else if (dtype.holds === 'fields') {
    tree.addGroup(path || '/');
    for (const field of dtype.fields) {
      const fieldPlace = {
        bytes: place.bytes,
        position: place.position + field.offset,
        shape: [...shape, ...field.shape],
        strides: [...place.strides, ...packedStrides(field.shape, field.dtype.size)],
      };
      addArray(tree, `${path}/${asPathName(field.name)}`, {
        place: fieldPlace,
        dtype: field.dtype,
      });
    }
  } else if (dtype.holds === 'numbers') {
    const array = stridedArray(place, dtype.type, dtype.littleEndian);
    const units = dtype.timeUnit;
    tree.addArray(path, units ? withoutMissingTimes(array) : array, { units });
  } else if (dtype.holds === 'other') {
    tree.addArray(path, unreadableArray(dtype.name, dtype.problem, shape));
  } else {
    const decode = (item: Buffer): string =>
      dtype.holds === 'bytes' ? paddedText(item) : unicodeText(item, dtype.littleEndian);
    const read = (): string[] => itemsOf(place, dtype.size).map(decode);
    tree.addStoredTexts(path, { shape, width: dtype.size, read });
  }
}
