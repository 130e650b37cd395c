/** Sorts the rows of a long table into groups, each with one value of every key column. */
import { cached } from '../graphs/cache.ts';
import { MAX_GROUPED_ROWS, MAX_KEY_VALUES, MAX_SERIES } from '../limits.ts';
import { product } from '../slabs.ts';
import { sizeOf, type SourceArray } from './sourceArray.ts';
import { blocksOf } from './vectors.ts';

export interface RowGroups {
  /** The number of distinct values of each key, and then the size of the largest group. */
  shape: number[];
  /** The distinct values of each key, where they are few enough to name series. */
  labels: (string[] | undefined)[];
  /** The rows of group g are `rows[starts[g]]` to `rows[starts[g + 1] - 1]`, in the table's order. */
  members(): { rows: Uint32Array; starts: Uint32Array };
  /** The number of groups that have a row. */
  filledCount: number;
}

/** Keys whose values combine in more ways than this for each row are unrelated, and form no grid. */
const MAX_GROUPS_PER_ROW = 4;
const SMALL_GROUP_COUNT = 2 ** 20;

function distinctValues(key: SourceArray): Float64Array | undefined {
  const seen = new Set<number>();
  for (const [values] of blocksOf(key)) {
    for (const value of values) seen.add(value);
    if (seen.size > MAX_KEY_VALUES) return undefined;
  }
  seen.delete(NaN);
  return seen.size > 0 ? Float64Array.from(seen).sort() : undefined;
}

/** Returns the group of each row. A row that lacks a key has a negative one. */
function groupOfRows(keys: SourceArray[], distinct: Float64Array[]): Int32Array {
  const groups = new Int32Array(sizeOf(keys[0]));
  keys.forEach((key, k) => {
    const places = new Map(Array.from(distinct[k], (value, place) => [value, place]));
    for (const [values, start] of blocksOf(key)) {
      values.forEach((value, i) => {
        const place = places.get(value);
        const outer = groups[start + i];
        groups[start + i] = place === undefined || outer < 0 ? -1 : outer * places.size + place;
      });
    }
  });
  return groups;
}

function membersOf(groups: Int32Array, groupCount: number): ReturnType<RowGroups['members']> {
  const starts = new Uint32Array(groupCount + 1);
  for (const group of groups) if (group >= 0) starts[group + 1]++;
  for (let group = 0; group < groupCount; group++) starts[group + 1] += starts[group];
  const next = starts.slice();
  const rows = new Uint32Array(starts[groupCount]);
  groups.forEach((group, row) => {
    if (group >= 0) rows[next[group]++] = row;
  });
  return { rows, starts };
}

/** Returns undefined if the table is too long, or its keys have too many values. */
export function groupRows(keys: SourceArray[]): RowGroups | undefined {
  const rowCount = sizeOf(keys[0]);
  if (rowCount > MAX_GROUPED_ROWS) return undefined;
  const distinct = keys.map(distinctValues);
  if (!distinct.every((values) => values !== undefined)) return undefined;
  const lengths = distinct.map(({ length }) => length);
  const groupCount = product(lengths);
  const mostGroups = Math.min(MAX_GROUPED_ROWS, MAX_GROUPS_PER_ROW * rowCount);
  if (groupCount > Math.max(SMALL_GROUP_COUNT, mostGroups)) return undefined;
  const members = sortedLazily(keys, groupCount);
  const { starts } = members();
  let largest = 1;
  let filledCount = 0;
  for (let group = 0; group < groupCount; group++) {
    const size = starts[group + 1] - starts[group];
    largest = Math.max(largest, size);
    if (size > 0) filledCount++;
  }
  const labels = distinct.map((values, k) => {
    if (values.length > MAX_SERIES) return undefined;
    return Array.from(values, (value) => keys[k].labels?.[value] ?? String(value));
  });
  return { shape: [...lengths, largest], labels, members, filledCount };
}

/** The order of the rows is large, so it may be dropped and worked out again. */
function sortedLazily(keys: SourceArray[], groupCount: number): RowGroups['members'] {
  return cached(
    () => membersOf(groupOfRows(keys, keys.map(distinctValues) as Float64Array[]), groupCount),
    ({ rows, starts }) => rows.byteLength + starts.byteLength,
  );
}
