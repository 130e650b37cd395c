import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import type { Container } from '../../src/data/containers/container.ts';
import { sliceOf, wholeOf } from '../../src/data/slabs.ts';
import { inFolder, jsonFile, scratchFile, zarrFiles, zipOf, type Files } from '../support/shots.ts';
import { expectSoundOrRefused, withArchive } from './archives.ts';
import { fixture, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();

const SHAPE = [4, 5, 6];
const RAMP = Float64Array.from({ length: 120 }, (_, index) => index);
const FORMS = {
  2: ['blosc_lz4', 'blosc_lz', 'blosc_zstd', 'zstd', 'lz4', 'zlib', 'nested'],
  3: ['zstd', 'blosc', 'gzip', 'sharded', 'index_first'],
};

const readWhole = (store: Container, path: string) => [
  ...store.array(path).read(wholeOf(store.shape(path))),
];

const without = (files: Files, pattern: RegExp) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));

function changed(files: Files, path: string, change: object): Files {
  const json = JSON.parse(Buffer.from(files[path]).toString());
  return { ...files, [path]: jsonFile({ ...json, ...change }) };
}

const slabs = fc
  .tuple(...SHAPE.map((length) => fc.tuple(fc.nat(length - 1), fc.nat(length - 1))))
  .map((ends) => ({
    start: ends.map(([a, b]) => Math.min(a, b)),
    count: ends.map(([a, b]) => Math.abs(a - b) + 1),
  }));

describe.each([2, 3])('a store of version %i', (version) => {
  const path = fixture(`zarr${version}.zip`);
  const files = unzipSync(readFileSync(path));

  test('from xarray is mapped, with its gaps and its packing', async () => {
    const file = await workspace.upload(path);
    expect((await file.json('IP')).data).toEqual({ x: [0, 1, 2, 3], y: [0, 1500, null, 2000] });
    expect((await file.json('Q95')).data.y).toEqual([3.25, null, 0, 4.5]);
  });

  test.each([false, true])('gives any slab in each of its forms (deflated: %s)', (deflated) => {
    withArchive(zipOf(inFolder('a/b', files), { deflated }), (store) => {
      const property = fc.property(fc.constantFrom(...FORMS[version]), slabs, (form, slab) => {
        expect(store.array(`/forms/${form}`).read(slab)).toEqual(sliceOf(RAMP, SHAPE, slab));
      });
      fc.assert(property, { seed: 1 });
      const isWritten = (index: number) => index < 90 && index % 6 < 4;
      expect(readWhole(store, '/forms/part')).toEqual(
        [...RAMP].map((i) => (isWritten(i) ? i : NaN)),
      );
      expect(store.texts('/coil')).toEqual(['P4', 'Ψ5']);
      expect(store.texts('/forms/names')).toEqual(['upper', 'lower']);
      expect(store.array('/coil_current').dimensions!()).toEqual([
        { label: 'coil' },
        { label: 'time' },
      ]);
    });
  });

  test('takes from consolidated metadata only the arrays that have files', () => {
    const partial = without(files, /^q95\/|^ip\/(\.z|zarr\.json)/);
    withArchive(zipOf(partial), (store) => {
      expect(store.entry('/q95')).toBeUndefined();
      expect(readWhole(store, '/ip')).toEqual([0, 1.5, -9999, 2]);
    });
  });

  test('with one damaged file is refused or stays sound', () => {
    const damage = fc.tuple(fc.constantFrom(...Object.keys(files)), fc.nat(), fc.nat(255));
    const property = fc.property(damage, ([name, at, byte]) => {
      const bytes = files[name].with(at % files[name].length, byte);
      expectSoundOrRefused(zipOf({ ...files, [name]: bytes }));
    });
    fc.assert(property, { seed: 2, numRuns: 20 });
  });

  test('with any value in the metadata of an array is refused or stays sound', () => {
    const name = version === 2 ? 'forms/nested/.zarray' : 'forms/sharded/zarr.json';
    const keys = Object.keys(JSON.parse(Buffer.from(files[name]).toString()));
    const one = without(files, version === 2 ? /^(?!forms\/nested)/ : /^(?!forms\/sharded)/);
    const values = fc.oneof(fc.jsonValue(), fc.array(fc.nat(), { minLength: 3, maxLength: 3 }));
    const property = fc.property(fc.constantFrom(...keys), values, (key, value) => {
      expectSoundOrRefused(zipOf(inFolder('a.zarr', changed(one, name, { [key]: value }))));
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });
});

test('an unknown codec is named, and the other arrays stay usable', async () => {
  const files = changed(zarrFiles(), 'ip/.zarray', { compressor: { id: 'pcodec' } });
  withArchive(zipOf(files), (store) => {
    expect(store.array('/ip').problem).toContain('the codec "pcodec"');
    expect(readWhole(store, '/time')).toEqual([0, 1, 2, 3]);
  });
  expect((await workspace.upload(scratchFile('a.zip', zipOf(files)))).graphs).toEqual([]);
});

test('a chunk of the wrong size is damage, and a missing one without a fill value is zeros', () => {
  const files = changed(without(zarrFiles(), /^time\/2/), 'time/.zarray', { fill_value: null });
  withArchive(zipOf({ ...files, 'ip/1': new Uint8Array(4) }), (store) => {
    expect(() => readWhole(store, '/ip')).toThrow('wrong size');
    expect(readWhole(store, '/time')).toEqual([0, 1, 0, 3]);
  });
});

test.each(['blosc_lz4', 'blosc_lz', 'blosc_zstd', 'zstd', 'lz4', 'zlib'])(
  'a damaged chunk of %s never gives the values that were decoded before it',
  (form) => {
    const files = unzipSync(readFileSync(fixture('zarr2.zip')));
    const name = `forms/${form}/0.0.0`;
    const sound = files[name];
    for (const bytes of [
      sound.subarray(0, -8),
      sound.slice().fill(0xff, form.startsWith('blosc') ? 20 : 4),
    ]) {
      withArchive(zipOf({ ...files, [name]: bytes }), (store) => {
        const part = { start: [0, 0, 4], count: [3, 5, 2] };
        expect(store.array(`/forms/${form}`).read(part)).toEqual(sliceOf(RAMP, SHAPE, part));
        expect(() => readWhole(store, `/forms/${form}`)).toThrow(/damaged|wrong size/);
      });
    }
  },
);
