/** NetCDF-3. Only the header is read when a file opens. */
import { ArrayTree, paddedText, type StoredTexts } from '../binary/arrayTree.ts';
import { itemsOf, packedStrides, stridedArray, type Placement } from '../binary/stridedArray.ts';
import type { Dimension, Format } from '../containers/container.ts';
import type { LocalFile } from '../containers/localFile.ts';
import { asPathName } from '../containers/treeContainer.ts';
import { truncatedFile } from '../errors.ts';
import { product } from '../slabs.ts';
import { padded, readHeader, type Header, type Variable } from './header.ts';

/** A record holds one entry of each variable whose first dimension is the unlimited one. */
interface Records {
  count: number;
  /** The distance from one record to the next [bytes]. */
  size: number;
}

const isInRecords = ({ dimensions }: Variable): boolean => dimensions[0]?.length === 0;

/** Returns the bytes that a variable takes in all, or in each record if it lies in records. */
const sizeOf = ({ dimensions, type }: Variable): number =>
  product(dimensions.map(({ length }) => length || 1)) * type.size;

function recordsOf(file: LocalFile, { recordCount, variables }: Header): Records {
  const members = variables.filter(isInRecords);
  if (members.length === 0) return { count: 0, size: 0 };
  // Each variable is padded to four bytes, unless it is the only one in the records.
  const size =
    members.length === 1
      ? sizeOf(members[0])
      : members.reduce((sum, member) => sum + padded(sizeOf(member)), 0);
  const firstEnd = members.reduce((end, one) => Math.max(end, one.begin + sizeOf(one)), 0);
  const stored = Math.max(0, Math.floor((file.size - firstEnd) / size) + 1);
  return { count: recordCount ?? stored, size };
}

function placementOf(file: LocalFile, variable: Variable, records: Records): Placement {
  const shape = variable.dimensions.map(({ length }) => length || records.count);
  const strides = packedStrides(shape, variable.type.size);
  let end = variable.begin + sizeOf(variable);
  if (isInRecords(variable)) {
    strides[0] = records.size;
    end = records.count === 0 ? 0 : end + (records.count - 1) * records.size;
  }
  if (!(end <= file.size)) throw truncatedFile();
  return { bytes: file, position: variable.begin, shape, strides };
}

const pathOf = (name: string): string => `/${asPathName(name)}`;

/** A variable that has the name of one of its dimensions is the coordinate along that dimension. */
function dimensionsOf(variable: Variable, byName: Map<string, Variable>): Dimension[] {
  return variable.dimensions.map((dimension) => {
    const namesake = byName.get(dimension.name);
    if (!namesake) return { label: dimension.name };
    const isCoordinate = namesake !== variable && namesake.dimensions.includes(dimension);
    return isCoordinate ? { scale: pathOf(dimension.name) } : {};
  });
}

/** Text is stored as single characters along the last axis. */
function textsAt(place: Placement): StoredTexts {
  const shape = place.shape.slice(0, -1);
  const width = place.shape.at(-1) ?? 1;
  function read(): string[] {
    // The characters of a text that runs along the records lie apart.
    if (shape.length === 0) return [paddedText(Buffer.concat(itemsOf(place, 1)))];
    return itemsOf({ ...place, shape, strides: place.strides.slice(0, -1) }, width).map(paddedText);
  }
  return { shape, width, read };
}

function openNetcdf(file: LocalFile): ArrayTree {
  const header = readHeader(file);
  const records = recordsOf(file, header);
  const byName = new Map(header.variables.map((variable) => [variable.name, variable]));
  const tree = new ArrayTree();
  tree.addGroup('/', header.attributes);
  for (const variable of byName.values()) {
    const { name, type, attributes } = variable;
    const place = placementOf(file, variable, records);
    if (type.isText) {
      tree.addStoredTexts(pathOf(name), textsAt(place), attributes);
      continue;
    }
    const dimensions = dimensionsOf(variable, byName);
    // The default fill of a signed type is an ordinary value of its unsigned twin.
    const fill = '_Unsigned' in attributes ? undefined : type.fill;
    tree.addArray(
      pathOf(name),
      { ...stridedArray(place, type, false), dimensions: () => dimensions, fillValue: () => fill },
      attributes,
    );
  }
  return tree;
}

export const netcdf3Format: Format = {
  name: 'NetCDF-3',
  matches: (file) => ['CDF\x01', 'CDF\x02', 'CDF\x05'].some((start) => file.hasSignature(start)),
  open: openNetcdf,
};
