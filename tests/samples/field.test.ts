/** Each small file that fails as real ones do must give the result that is listed beside it. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sharedWorkspace, type Uploaded } from '../data/support.ts';
import { sharedPath } from '../support/shared.ts';

const workspace = sharedWorkspace();
const path = (name: string) => sharedPath(`samples/field/${name}`);
const expected = JSON.parse(readFileSync(path('expected.json'), 'utf8'));

function indexNear(values: number[], wanted: number): number {
  const index = values.findIndex((value) => Math.abs(value - wanted) < 1e-5);
  expect(index, `${wanted} among ${values.join(' ')}`).toBeGreaterThanOrEqual(0);
  return index;
}

async function served(file: Uploaded, { graph, series }) {
  const answer = await file.json(graph);
  if (series === undefined) return answer;
  const index = answer.series_names.findIndex((name) => name.includes(series));
  expect(index, `${series} among ${answer.series_names.join(', ')}`).toBeGreaterThanOrEqual(0);
  return file.json(graph, `series=${index}`);
}

function valueIn(data, { time, coordinate, index, variable = 'y' }) {
  if (time === null) expect(data.y).toHaveLength(1);
  const frame = time === null ? 0 : indexNear(data.x, time);
  const values = data[variable][frame];
  const axis = (name: string) => (Array.isArray(data[name][0]) ? data[name][frame] : data[name]);
  if (index !== undefined) return values[index];
  if (coordinate === undefined) return values;
  if (!Array.isArray(coordinate)) return values[indexNear(axis('extra_dimension'), coordinate)];
  const [r, z] = coordinate;
  return values[indexNear(axis('extra_dimension2'), z)][indexNear(axis('extra_dimension1'), r)];
}

test.each(Object.keys(expected))('%s', async (name) => {
  const entry = expected[name];
  const { unmapped = [], checks = [] } = Array.isArray(entry) ? { checks: entry } : entry;
  const file = await workspace.upload(path(name));
  expect(file.graphs.filter((key) => unmapped.includes(key))).toEqual([]);
  for (const check of checks) {
    // The samples allow some graphs to be left out, but all of them are mapped.
    const { data, labels } = await served(file, check);
    if (check.label_not) expect(labels.extra_dimension).not.toBe(check.label_not);
    const value = valueIn(data, check);
    if (check.value === null) expect(value).toBeNull();
    for (const [i, wanted] of [check.value ?? []].flat().entries()) {
      const error = Math.abs([value].flat()[i] - wanted);
      expect(error, JSON.stringify({ ...check, got: value })).toBeLessThanOrEqual(check.tolerance);
    }
  }
});
