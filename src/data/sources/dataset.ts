/** Turns a stored array into a source, by the conventions that files of all formats share. */
import type { Container, StoredArray } from '../containers/container.ts';
import { cannotRead, ContainerError } from '../errors.ts';
import { lazy } from '../memo.ts';
import type { Slab } from '../slabs.ts';
import { reportProgress, stopIfUnwanted } from '../supervision.ts';
import { columnSource, columnsOf } from './columns.ts';
import { statedDimensions } from './dimensions.ts';
import { isScaled, scalingDoubt, unpacker } from './packing.ts';
import type { SourceArray } from './sourceArray.ts';
import { statedUnit } from './statedUnit.ts';

/** Returns the paths of a table's fields or columns, relative to the table. */
export const fieldsOf = (container: Container, dataset: string): string[] =>
  columnsOf(container, dataset)?.names ?? container.fields(dataset).map((names) => names.join('/'));

function sourceOf(
  container: Container,
  dataset: string,
  field: string[],
  array: StoredArray,
): SourceArray {
  const { shape, type, problem } = array;
  const path = [dataset, ...field].join('/');
  const attributes = container.attributes(dataset);
  const unpack = lazy(() => unpacker(attributes, array));

  function readStored(slab: Slab, origin?: bigint): Float64Array {
    if (problem) throw cannotRead(path, problem);
    stopIfUnwanted();
    reportProgress();
    try {
      return array.read(slab, origin);
    } catch (error) {
      throw error instanceof ContainerError ? cannotRead(path, error.message) : error;
    }
  }

  function read(slab: Slab, origin?: bigint): Float64Array {
    const values = readStored(slab, origin);
    unpack()(values);
    return values;
  }

  const source: SourceArray = {
    path,
    shape,
    problem,
    type,
    doubt: () => scalingDoubt(attributes),
    unit: lazy(() => {
      const text = statedUnit(container, dataset, field);
      return text === undefined ? undefined : { text };
    }),
    dimensions: lazy(() => statedDimensions(container, dataset, array)),
    read: (slab) => read(slab),
  };
  if (!type.endsWith('int64') || isScaled(attributes)) return source;
  return { ...source, shifted: (origin) => ({ ...source, read: (slab) => read(slab, origin) }) };
}

export const datasetSource = (container: Container, dataset: string): SourceArray =>
  sourceOf(container, dataset, [], container.array(dataset));

/** Returns a field of a table of records, or a named column of a matrix. */
export function fieldSource(
  container: Container,
  dataset: string,
  field: string[],
): SourceArray | undefined {
  const array = container.field(dataset, field);
  if (array) return sourceOf(container, dataset, field, array);
  if (field.length > 1) return undefined;
  return columnSource(container, datasetSource(container, dataset), field[0]);
}
