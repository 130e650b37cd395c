import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { detailOf, sharedWorkspace, type Uploaded } from './support.ts';

const workspace = sharedWorkspace();
const SAMPLES = 4_500_000;
const SPIKE = 1_234_567;
const DIP = 3_000_001;
// The clock slows down, so that a sample cannot be found by proportion.
const timeAt = (i: number) => i * 1e-6 * (1 + i / SAMPLES);
const valueAt = (i: number) => (i === SPIKE ? 5000 : i === DIP ? -5000 : i % 997);
let file: Uploaded;

beforeAll(async () => {
  const time = new Float64Array(SAMPLES).map((_, i) => timeAt(i));
  const ip = new Float32Array(SAMPLES).map((_, i) => valueAt(i));
  file = await workspace.upload({ time, ip: { data: ip, units: 'A' } });
});

test('a one-sample spike survives any limit, at its own time', async () => {
  for (const limit of [4, 100, 8192]) {
    const { x, y } = (await file.json('IP', `limit=${limit}`)).data;
    expect(y.length).toBeLessThanOrEqual(limit);
    expect([x[y.indexOf(5000)], x[y.indexOf(-5000)]]).toEqual([timeAt(SPIKE), timeAt(DIP)]);
  }
});

test('a narrow window holds exactly its samples', async () => {
  const windows = fc.tuple(fc.nat(SAMPLES - 50), fc.integer({ min: 1, max: 50 }));
  const property = fc.asyncProperty(windows, async ([start, count]) => {
    const { data } = await file.json(
      'IP',
      `x_min=${timeAt(start)}&x_max=${timeAt(start + count - 1)}`,
    );
    const indices = Array.from({ length: count }, (_, i) => start + i);
    expect(data).toEqual({ x: indices.map(timeAt), y: indices.map(valueAt) });
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a wide window has only real samples, in order, from within it', async () => {
  const from = timeAt(SPIKE + 1);
  const to = timeAt(DIP);
  const { x, y } = (await file.json('IP', `limit=500&x_min=${from}&x_max=${to}`)).data;
  expect([x[0], x.at(-1), Math.min(...y), Math.max(...y)]).toEqual([from, to, -5000, 996]);
  expect(x).toEqual(x.toSorted((a, b) => a - b));
});

test('a million samples are sent whole, and more than the limit is refused', async () => {
  expect((await file.json('IP', `x_max=${timeAt(999_999)}`)).data.y).toHaveLength(1_000_000);
  const answer = await workspace.account.get(file.graph('IP'));
  expect([answer.status, detailOf(answer)]).toEqual([
    400,
    expect.stringMatching(/the limit is 4,200,000/),
  ]);
});
