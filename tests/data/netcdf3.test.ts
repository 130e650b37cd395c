import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sliceOf } from '../../src/data/slabs.ts';
import { netcdfBytes, netcdfFile, type Netcdf } from '../support/netcdf3.ts';
import { expectDamageHandled, openBytes, valuesOf } from '../support/openBytes.ts';
import { sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();

const SHOT: Netcdf = {
  dimensions: { time: 3, rho: 3, coil: 2, letters: 5 },
  record: 'time',
  attributes: { title: 'Entladung für ψ' },
  variables: {
    time: { dims: 'time', data: [0, 100, 200], attributes: { units: 'ms' } },
    rho: { dims: 'rho', data: [0, 0.5, 1], type: 'float' },
    ip: { dims: 'time', data: [1, -32_767, 3], type: 'short', attributes: { units: 'MA' } },
    te: {
      dims: 'time rho',
      data: [3, 2, 1, 6, 5, 4, 9, 8, 7],
      type: 'byte',
      attributes: { units: 'keV' },
    },
    coil: { dims: 'coil letters', data: 'PF1\0\0CS   ' },
    coil_currents: { dims: 'time coil', data: [1, 2, 3, 4, 5, 15 * 2 ** 119], type: 'float' },
    kappa: { data: [1.5] },
  },
};

test.each([1, 2, 5] as const)('version %i maps itself by its dimensions', async (version) => {
  const file = await workspace.upload(netcdfFile({ ...SHOT, version }));
  expect((await file.json('IP')).data).toEqual({ x: [0, 0.1, 0.2], y: [1e6, null, 3e6] });
  const { frames } = await file.arrays('TE', 'start=1');
  expect([...frames[0].series[0].y]).toEqual([6000, 5000, 4000]);
  const { series } = await file.arrays('COIL_CURRENTS');
  expect(series.map(({ name, y }) => [name, [...y]])).toEqual([
    ['PF1', [1, 3, 5]],
    ['CS', [2, 4, NaN]],
  ]);
});

test('texts, scalars and the types of CDF-5 are read', () => {
  const variables = {
    ...SHOT.variables,
    letters: { dims: 'time', data: 'abc' },
    counts: { dims: 'coil', data: [65_534, 65_535], type: 'ushort' },
    ticks: { dims: 'coil', data: [2n ** 60n + 1n, 2n ** 60n + 2n], type: 'int64' },
  } as const;
  const file = openBytes(netcdfBytes({ ...SHOT, variables, version: 5 }));
  expect(file.container.attributes('/').text('title')).toBe('Entladung für ψ');
  expect(file.container.texts('/letters')).toEqual(['abc']);
  expect(file.number('/kappa')).toBe(1.5);
  expect(valuesOf(file, '/counts')).toEqual([65_534, NaN]);
  const ticks = file.source('/ticks').shifted(2n ** 60n);
  expect([...ticks.read({ start: [0], count: [2] })]).toEqual([1, 2]);
});

test('the only variable in the records is not padded', () => {
  const data = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const file = openBytes(
    netcdfBytes({ ...SHOT, variables: { a: { dims: 'time rho', data, type: 'short' } } }),
  );
  expect(valuesOf(file, '/a')).toEqual(data);
});

test.each([1, 5] as const)('a streamed file of version %i has its whole records', (version) => {
  const bytes = netcdfBytes({ ...SHOT, version, isStreamed: true });
  expect(valuesOf(openBytes(bytes), '/time')).toEqual([0, 100, 200]);
  expect(valuesOf(openBytes(bytes.subarray(0, -1)), '/time')).toEqual([0, 100]);
});

test('a file that is cut anywhere is called truncated', () => {
  const bytes = netcdfBytes(SHOT);
  for (let length = 4; length < bytes.length; length += 7) {
    expect(() => openBytes(bytes.subarray(0, length))).toThrow(/truncated/);
  }
});

test('any slab of interleaved records is read, whether its rows lie near or far apart', () => {
  const shape = [40, 3, 3000];
  const data = Float64Array.from({ length: 40 * 3 * 3000 }, (_, i) => i);
  const source = openBytes(
    netcdfBytes({
      dimensions: { t: 40, a: 3, b: 3000 },
      record: 't',
      variables: { other: { dims: 't', data: data.subarray(0, 40) }, big: { dims: 't a b', data } },
    }),
  ).source('/big');
  const range = (length: number) =>
    fc
      .nat(length - 1)
      .chain((start) => fc.tuple(fc.constant(start), fc.integer({ min: 1, max: length - start })));
  const isRead = fc.property(fc.tuple(...shape.map(range)), (ranges) => {
    const slab = { start: ranges.map(([at]) => at), count: ranges.map(([, count]) => count) };
    return Buffer.from(source.read(slab).buffer).equals(
      Buffer.from(sliceOf(data, shape, slab).buffer),
    );
  });
  fc.assert(isRead, { seed: 1, numRuns: 60 });
});

test.each([1, 5] as const)('damage to version %i gives a message', (version) => {
  expectDamageHandled(netcdfBytes({ ...SHOT, version }));
});
