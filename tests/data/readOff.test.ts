import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formulaId } from '../../src/model/formula/address.ts';
import { statisticsOf } from '../../src/model/readOff/statistics.ts';
import { valueOnLine } from '../../src/model/readOff/valueOnLine.ts';
import { discharge, linspace } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { unevenTraceFile } from '../support/unevenTrace.ts';
import { sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const ALL: [number, number] = [-Infinity, Infinity];
const samples = (x: number[], y: number[]) => ({
  x: Float64Array.from(x),
  y: Float64Array.from(y),
});
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** Matches each number to ten significant digits. */
const closeTo = (value: number) =>
  expect.closeTo(value, 10 - Math.ceil(Math.log10(Math.abs(value) || 1)));
const allCloseTo = (numbers: Record<string, number>) =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, closeTo(value)]));

describe('statistics', () => {
  test('agree with sums in two passes, in any window and however the blocks are cut', () => {
    const point = fc.tuple(fc.integer({ min: 1, max: 50 }), fc.integer({ min: -99, max: 99 }));
    const points = fc.array(point, { minLength: 8, maxLength: 40 });
    const property = fc.property(
      points,
      fc.nat(2),
      fc.nat(2),
      fc.nat(40),
      (all, from, end, cut) => {
        const x = all.map((_, i) => sum(all.slice(0, i + 1).map(([step]) => step)));
        const y = all.map(([, value]) => value);
        const [xs, ys] = [x, y].map((values) => values.slice(from, values.length - end));
        const w = xs.map((at, i) => ((xs[i + 1] ?? at) - (xs[i - 1] ?? at)) / 2);
        const average = (values: number[]) => sum(values.map((value, i) => value * w[i])) / sum(w);
        const dx = xs.map((at) => at - average(xs));
        const blocks = [
          samples(x.slice(0, cut), y.slice(0, cut)),
          samples(x.slice(cut), y.slice(cut)),
        ];
        expect(statisticsOf(blocks, [xs[0], xs.at(-1)!])).toEqual({
          count: xs.length,
          mean: expect.closeTo(average(ys), 10),
          rms: expect.closeTo(Math.sqrt(average(ys.map((value) => value ** 2))), 10),
          slope: expect.closeTo(
            average(dx.map((d, i) => d * ys[i])) / average(dx.map((d) => d * d)),
            10,
          ),
          min: Math.min(...ys),
          max: Math.max(...ys),
          x_at_min: xs[ys.indexOf(Math.min(...ys))],
          x_at_max: xs[ys.indexOf(Math.max(...ys))],
        });
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test('give a gap no weight, and still count a sample that is alone between gaps', () => {
    const bursts = samples([0, 1, 50, 100, 103], [2, 2, NaN, 6, 6]);
    expect(statisticsOf([bursts], ALL)).toMatchObject({ count: 4, mean: closeTo(5) });
    const alone = samples([0, 1, 2, 4, 7], [1, 1, Infinity, 4, NaN]);
    expect(statisticsOf([alone], ALL)).toMatchObject({ count: 3, mean: closeTo(3), max: 4 });
  });

  test('of one sample have no slope, and of none have nothing', () => {
    const series = samples([1, 2], [-3, 5]);
    expect(statisticsOf([series], [0, 1.5])).toMatchObject({ mean: -3, rms: 3, slope: null });
    const { count, ...numbers } = statisticsOf([series], [1.2, 1.8]);
    expect([count, ...new Set(Object.values(numbers))]).toEqual([0, null]);
  });

  test('keep their digits at epoch times', () => {
    const steps = linspace(0, 1023, 1024).map((i) => i / 2 ** 20);
    const series = samples(
      steps.map((t) => 1.7e9 + t),
      steps.map((t) => 7 + 3000 * t),
    );
    expect(statisticsOf([series], ALL).slope).toEqual(closeTo(3000));
  });
});

test('a cursor reads the line, and nothing in a gap, past the ends or on a loop', () => {
  const line = samples([0, 2, 3, 4], [0, 10, NaN, 1]);
  const values = [-1, 0, 0.5, 2, 2.5, 4, 5].map((at) => valueOnLine(line, at));
  expect(values).toEqual([null, 0, 2.5, 10, null, 1, null]);
  const loop = samples([0, 4, 2], [0, 4, 8]);
  expect([1, 3, 4].map((at) => valueOnLine(loop, at))).toEqual([1, null, 4]);
});

/**
 * The expected numbers are those of numpy 2.4, with t and y cut to the window:
 *
 *   ok = np.isfinite(y); h = np.diff(t) * (ok[1:] & ok[:-1]) / 2
 *   w = (np.r_[h, 0] + np.r_[0, h])[ok]; t, y = t[ok], y[ok]
 *   np.average(y, weights=w), np.sqrt(np.average(y * y, weights=w))
 *   np.polyfit(t, y, 1, w=np.sqrt(w))[0], np.interp([0.3, 0.7], t, y)
 */
test('the server gives the numbers of numpy for a long trace', async () => {
  const file = await workspace.upload(unevenTraceFile());
  const get = (path: string) => succeed(workspace.account.get(`${file.graph('IP')}/${path}`));
  expect(await get('statistics/')).toMatchObject({
    x: { unit: 's', assumed: false },
    y: { unit: 'A', assumed: false },
    series: [
      allCloseTo({
        count: 1170000,
        mean: 506925.8049638902,
        rms: 599935.3798307395,
        slope: 999993.2797603307,
        min: -199999.40421292232,
        max: 5000000.0,
        x_at_min: 2.9611736111111107e-7,
        x_at_max: 0.42009518175625,
      }),
    ],
  });
  expect((await get('statistics/?x_min=0.1&x_max=0.9')).series).toMatchObject([
    allCloseTo({
      count: 728946,
      mean: 508706.4464365178,
      rms: 575144.2928785962,
      slope: 999996.9829494795,
      min: -99955.45575249015,
      max: 5000000.0,
      x_at_min: 0.10004358134444445,
      x_at_max: 0.42009518175625,
    }),
  ]);
  const { series } = await get('values/?at=0.3&at=0.7&at=0.18&at=2');
  expect(series[0].values).toEqual([
    ...[427038.5921027281, 891014.5442828209].map(closeTo),
    null,
    null,
  ]);

  const doubled = `${file.graph(formulaId('2 * IP'))}/statistics/`;
  expect((await succeed(workspace.account.get(doubled))).series).toMatchObject([
    allCloseTo({ count: 1170000, mean: 2 * 506925.8049638902, max: 1e7 }),
  ]);
});

test('the server reads the nearest frame of a profile, and refuses what has no answer', async () => {
  const { tree, rho, te } = discharge({ nr: 5, nz: 5 });
  const file = await workspace.upload(tree);
  const get = (key: string, path: string) => workspace.account.get(`${file.graph(key)}/${path}`);
  const [a, b, c] = rho.slice(2, 5).map((x) => te(0.5, x));
  expect(await succeed(get('TE', 'statistics/?time=0.51&x_min=0.15&x_max=0.45'))).toMatchObject({
    time: 0.5,
    y: { unit: 'eV' },
    series: [allCloseTo({ count: 3, mean: (a + 2 * b + c) / 4, slope: (c - a) / 0.2, max: a })],
  });
  expect(await succeed(get('TE', 'values/?at=0'))).toMatchObject({
    time: 0,
    series: [{ values: [te(0, 0)] }],
  });
  expect((await succeed(get('TE', 'values/?at=0&time=9'))).time).toBe(1);
  for (const [key, path] of [
    ['MEP', 'statistics/'],
    ['IP', 'statistics/?x_min=1&x_max=0'],
    ['IP', 'values/'],
  ])
    expect((await get(key, path)).status).toBe(400);
});
