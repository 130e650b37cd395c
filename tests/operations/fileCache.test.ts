import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FileCache } from '../../src/server/storage/fileCache.ts';
import { scratchPath } from '../support/hdf5.ts';

test('the cache fetches once, keeps to its bound, and spares a copy in use', async () => {
  const folder = scratchPath('cache');
  mkdirSync(folder);
  const cache = new FileCache(folder, 2, () => {});
  const fetched: string[] = [];
  const read = (key: string, task = (path: string) => readFile(path, 'utf8')) =>
    cache.use(key, (path) => (fetched.push(key), writeFile(path, key)), task);
  const held = () =>
    readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .toSorted();

  expect(await Promise.all([read('a'), read('a')])).toEqual(['a', 'a']);
  for (const key of 'bac') await read(key);
  expect([fetched.join(''), held()]).toEqual(['abc', ['a', 'c']]);
  const outlasting = async (path: string) => {
    for (const key of 'def') await read(key);
    return readFile(path, 'utf8');
  };
  expect([await read('a', outlasting), held()]).toEqual(['a', ['a', 'f']]);

  await expect(cache.use('g', () => Promise.reject(new Error('away')), readFile)).rejects.toThrow(
    'away',
  );
  expect(await read('g')).toBe('g');
});
