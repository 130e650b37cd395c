/** Holds formulas against the values that `makeReference.py` got from numpy and scipy. */
import { describe, expect, test } from 'vitest';
import { formulaId } from '../../src/model/formula/address.ts';
import { expectClose } from '../data/support.ts';
import { linspace } from '../support/hdf5.ts';
import reference from './reference.json' with { type: 'json' };
import { formulaWorkspace, trace } from './support.ts';

const { upload } = formulaWorkspace();

function chirp(count, rate) {
  const times = Float64Array.from({ length: count }, (_, i) => 0.5 + i / rate);
  const values = times.map(
    (_, i) =>
      2e5 +
      1e5 * Math.sin(2 * Math.PI * (0.01 * i + (0.15 * i * i) / count)) +
      3e4 * Math.cos(7e-4 * i),
  );
  return upload(trace('ip', 'A', times, values));
}

describe.each(reference.traces)('a chirp of $count samples', ({ count, rate, picks, results }) => {
  test('has the derivative, integral, average and filters of numpy and scipy', async () => {
    const file = await chirp(count, rate);
    for (const [formula, expected] of Object.entries(results)) {
      const whole = (await file.arrays(formulaId(formula))).series[0].y;
      expect(whole.length).toBe(count);
      expectClose(
        picks.map((index) => whole[index]),
        expected,
        1e-8,
      );
      // A sample has the same value in a window of its own.
      const time = 0.5 + picks[3] / rate;
      const { data } = await file.compute(formula, `x_min=${time}&x_max=${time}`);
      expectClose([...data.y, ...expected], [expected[3], ...expected], 1e-8);
    }
  });
});

test.each(reference.spectra)('the spectra with $settings are those of scipy', async (expected) => {
  const file = await chirp(2000, 1000);
  const { data, units, graph } = await file.compute(`spectrogram(IP, ${expected.settings})`);
  expect(graph.type.name).toBe('TM');
  expect(units).toEqual({ x: 's', y: 'A^2/Hz', extra_dimension: 'Hz' });
  expectClose([data.x.length, data.x[0], data.x.at(-1)], expected.times);
  expectClose(data.extra_dimension, expected.frequencies);
  expectClose(data.y[0], expected.first, 1e-10);
  expectClose(data.y.at(-1), expected.last, 1e-10);
  const mean = await file.compute(`spectrum(IP, ${expected.settings})`);
  expectClose(mean.data.y[0], expected.mean, 1e-10);
});

test('a window of a spectrogram keeps the greatest density of each column, and refines', async () => {
  const file = await chirp(2000, 1000);
  const formula = 'spectrogram(IP, 16, 0.5)';
  const { data } = await file.compute(formula);
  const coarse = await file.arrays(formulaId(formula), 'limit=50');
  expect(coarse).toMatchObject({ framesPerColumn: 5, isLog: true });
  const columnOf = ({ map }, column) =>
    [...map.z].map((_, row) => 10 ** (map.offset + map.values[row * map.r.length + column]));
  const greatest = data.extra_dimension.map((_, row) =>
    Math.max(...data.y.slice(10, 15).map((spectrum) => spectrum[row])),
  );
  expectClose(columnOf(coarse, 2), greatest, 1e-5);
  const fine = await file.arrays(formulaId(formula), `limit=50&x_min=${data.x[99]}&x_max=1.4`);
  expect(fine.framesPerColumn).toBe(1);
  expect(fine.map.r[1]).toBe(data.x[99]);
  expectClose(columnOf(fine, 1), data.y[99], 1e-5);
});

test('uneven samples have the gradient and the mean of numpy', async () => {
  const times = linspace(0, 1, 12).map((x) => x * x);
  const values = times.map((time) => Math.sin(5 * time));
  const file = await upload(trace('vloop', 'V', times, values));
  expectClose((await file.compute('derivative(VLOOP)')).data.y, reference.uneven.derivative);
  expectClose((await file.compute('mean(VLOOP)')).data.y, [reference.uneven.mean]);
  expect(await file.refusal('lowpass(VLOOP, 1)')).toContain('not evenly spaced');
  const even = await file.compute('lowpass(resample(VLOOP, 100), 10 [Hz])');
  expectClose(even.data.x, linspace(0, 1, 101));
});

test('a chord through a map with uneven nodes is that of scipy', async () => {
  const r = linspace(1, 2, 9);
  const z = linspace(-1, 1, 7).map((x) => x ** 3);
  const file = await upload({
    r: { data: r, units: 'm' },
    z: { data: z, units: 'm' },
    emission: {
      data: z.flatMap((atZ) => r.map((atR) => Math.sin(3 * atR) * Math.cos(2 * atZ))),
      shape: [7, 9],
      units: 'W/m^3',
      scales: ['z', 'r'],
    },
  });
  const { data, units } = await file.compute('chord("/emission", 110 [cm], -0.8, 1.95, 0.9)');
  expect(units).toMatchObject({ y: 'W/m^3', extra_dimension: 'm' });
  expectClose(data.extra_dimension, linspace(0, Math.hypot(0.85, 1.7), 17));
  expectClose(data.y[0], reference.chord);
});
