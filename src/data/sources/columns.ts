/** Reads a matrix whose columns are different quantities, as pandas and converted text files have. */
import type { Container } from '../containers/container.ts';
import type { SourceArray } from './sourceArray.ts';
import { splitBracketedUnit } from './statedUnit.ts';

interface Columns {
  axis: number;
  names: string[];
}

const listed = (texts: string[] | undefined): string[] | undefined =>
  texts?.length === 1 ? texts[0].split(/\s*[,;\t]\s*/) : texts;

/** Finds the names of the columns. Without a time among them, they are channels of one quantity. */
export function columnsOf(container: Container, dataset: string): Columns | undefined {
  const shape = container.shape(dataset);
  if (shape.length !== 2 || container.fields(dataset).length > 0) return undefined;
  const isPandas = /\/block\d+_values$/.test(dataset);
  const names = isPandas
    ? container.texts(dataset.replace(/values$/, 'items'))
    : ['columns', 'column_names', 'names', 'labels', 'header']
        .map((name) => listed(container.attributes(dataset).texts(name)))
        .find((names) => names?.some((name) => /^(t|time)(\b|_)/i.test(name)));
  const axis = shape.lastIndexOf(names?.length ?? -1);
  // A name in a path cannot hold a slash, so it gets the division slash, which looks the same.
  return names && axis >= 0
    ? { axis, names: names.map((name) => name.replaceAll('/', '∕')) }
    : undefined;
}

/** Holds one axis of a matrix at an index. */
export function matrixColumn(matrix: SourceArray, axis: number, index: number): SourceArray {
  return {
    ...matrix,
    shape: matrix.shape.toSpliced(axis, 1),
    dimensions: () => matrix.dimensions().toSpliced(axis, 1),
    shifted: matrix.shifted && ((origin) => matrixColumn(matrix.shifted!(origin), axis, index)),
    read: ({ start, count }) =>
      matrix.read({ start: start.toSpliced(axis, 0, index), count: count.toSpliced(axis, 0, 1) }),
  };
}

export function columnSource(
  container: Container,
  matrix: SourceArray,
  name: string,
): SourceArray | undefined {
  const { axis = 0, names = [] } = columnsOf(container, matrix.path) ?? {};
  const index = names.indexOf(name);
  if (index < 0) return undefined;
  const attributes = container.attributes(matrix.path);
  const units = listed(attributes.texts('units') ?? attributes.texts('unit'));
  const text =
    splitBracketedUnit(name)[1] ?? (units?.length === names.length ? units[index] : undefined);
  return {
    ...matrixColumn(matrix, axis, index),
    path: `${matrix.path}/${name}`,
    unit: () => (text ? { text } : undefined),
    shifted: undefined,
  };
}
