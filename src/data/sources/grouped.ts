/**
 * Turns a column of a long table into an array. `/te by /time` has a row for each time, in ascending
 * order, which holds the values of `/te` at that time and is padded with NaN.
 */
import { posix } from 'node:path';
import type { Container } from '../containers/container.ts';
import { memoised } from '../memo.ts';
import { forEachRow, product, stridesOf, type Slab } from '../slabs.ts';
import { splitGroupedPath } from './computedPaths.ts';
import { groupRows, type RowGroups } from './rowGroups.ts';
import { sizeOf, sourceInMemory, unreadable, type SourceArray } from './sourceArray.ts';
import { blocksOf, isVector } from './vectors.ts';

type Find = (path: string) => SourceArray | undefined;

const MAX_KEYS = 3;

/** Returns the row of the table for each value of a slab, or −1 where there is none. */
function rowsOfSlab(groups: RowGroups, { start, count }: Slab): Int32Array {
  const { rows, starts } = groups.members();
  const strides = stridesOf(groups.shape.slice(0, -1));
  const firstGroup = strides.reduce((sum, stride, axis) => sum + stride * start[axis], 0);
  const wanted = new Int32Array(product(count)).fill(-1);
  forEachRow(count, [...strides, 0], (to, offset) => {
    const from = starts[firstGroup + offset] + start.at(-1)!;
    const end = Math.min(from + count.at(-1)!, starts[firstGroup + offset + 1]);
    for (let at = from; at < end; at++) wanted[to + at - from] = rows[at];
  });
  return wanted;
}

function readRows(column: SourceArray, rows: Int32Array): Float64Array {
  const result = new Float64Array(rows.length).fill(NaN);
  const first = rows.reduce((least, row) => (row < 0 ? least : Math.min(least, row)), Infinity);
  const last = rows.reduce((most, row) => Math.max(most, row), -1);
  for (const [values, start] of blocksOf(column, first, last + 1)) {
    for (let i = 0; i < rows.length; i++) {
      const at = rows[i] - start;
      if (at >= 0 && at < values.length) result[i] = values[at];
    }
  }
  return result;
}

/** The long tables of one file. */
export class LongTables {
  readonly #container: Container;
  readonly #find: Find;

  constructor(container: Container, find: Find) {
    this.#container = container;
    this.#find = find;
  }

  /** Returns a column as a key. Texts are numbered in the order in which they first appear. */
  key(path: string): SourceArray | undefined {
    const source = this.#find(path);
    if (!source?.problem) return source && isVector(source) ? source : undefined;
    const texts = this.#container.texts(path);
    if (!texts || texts.length < 2) return undefined;
    const labels = [...new Set(texts)].filter(Boolean);
    const codes = new Map(labels.map((label, code) => [label, code]));
    const values = Float64Array.from(texts, (text) => codes.get(text) ?? NaN);
    return { ...sourceInMemory(path, values, [values.length]), labels };
  }

  readonly #groups = memoised((listed: string): (RowGroups & { rowCount: number }) | undefined => {
    const keys = (JSON.parse(listed) as string[]).map((path) => this.key(path));
    if (!keys.every((key) => key !== undefined) || new Set(keys.map(sizeOf)).size !== 1) {
      return undefined;
    }
    const groups = groupRows(keys);
    return groups && { ...groups, rowCount: sizeOf(keys[0]) };
  });

  groups(keys: string[]): (RowGroups & { rowCount: number }) | undefined {
    return this.#groups(JSON.stringify(keys));
  }

  source(path: string): SourceArray | undefined {
    const { column: columnPath, keys } = splitGroupedPath(path);
    const column = keys.length > 0 && keys.length <= MAX_KEYS ? this.#find(columnPath) : undefined;
    if (!column || !keys.every(this.#find)) return undefined;
    if (column.problem) return unreadable(path, column.type, column.problem);
    const groups = isVector(column) ? this.groups(keys) : undefined;
    if (groups?.rowCount !== sizeOf(column)) {
      const problem = 'its keys are not columns of the same length, or have too many values';
      return unreadable(path, column.type, problem);
    }
    return {
      ...column,
      path,
      shape: groups.shape,
      dimensions: () => [...keys.map((key) => ({ label: posix.basename(key) })), {}],
      namesAlong: (axis) => groups.labels[axis],
      shifted: undefined,
      read: (slab) => readRows(column, rowsOfSlab(groups, slab)),
    };
  }
}
