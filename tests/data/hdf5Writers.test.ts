import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openBytes, valuesOf } from '../support/openBytes.ts';
import { fixture, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const VALUES = [0, 1.5, -2, 1024, 0.25];

test.each(['open-swmr.h5', 'open-flushed.h5'])(
  '%s is read, and is stored unchanged',
  async (name) => {
    const file = await workspace.upload(fixture(name));
    expect((await file.json('VLOOP')).data.y).toEqual(VALUES);
    const { body } = await workspace.account.get(`${file.path}/download/`);
    expect(Buffer.from(body).equals(readFileSync(fixture(name)))).toBe(true);
  },
);

test('a file whose ordinary writer went on after its last flush is refused', () => {
  const bytes = Buffer.concat([readFileSync(fixture('open-flushed.h5')), Buffer.alloc(64)]);
  expect(() => openBytes(bytes)).toThrow(/never closed it/);
});

test('a file that was left open is still seen to be truncated or damaged', () => {
  const bytes = readFileSync(fixture('open-flushed.h5'));
  expect(() => openBytes(bytes.subarray(0, -8))).toThrow(/truncated/);
  const superblockChecksum = bytes.indexOf('\x89HDF', 0, 'latin1') + 44;
  bytes[superblockChecksum] ^= 1;
  expect(() => openBytes(bytes)).toThrow(/damaged/);
});

test('filters that call the C library work, and a missing compressor is named', () => {
  const file = openBytes(readFileSync(fixture('filters.h5')));
  const expected = Array.from({ length: 100 }, () => VALUES).flat();
  for (const path of ['/zfp', '/blosc_zlib', '/blosc2'])
    expect(valuesOf(file, path)).toEqual(expected);
  expect(() => valuesOf(file, '/blosc_snappy')).toThrow(/Snappy.*not available/);
});
