import { expect } from 'vitest';
import type { Container } from '../../src/data/containers/container.ts';
import { attempt, DataError, unlessDamaged } from '../../src/data/errors.ts';
import { OpenFiles } from '../../src/data/openFiles.ts';
import { product } from '../../src/data/slabs.ts';
import { scratchFile } from '../support/shots.ts';

/** Opens these bytes in this thread for as long as `work` runs. */
export function withArchive<T>(bytes: Uint8Array, work: (container: Container) => T): T {
  const path = scratchFile('shot.zip', bytes);
  const files = new OpenFiles();
  try {
    return work(files.open(path).container);
  } finally {
    files.close(path);
  }
}

function readEverything(container: Container) {
  for (const path of container.paths()) {
    if (container.entry(path)?.kind !== 'dataset') continue;
    container.texts(path);
    const array = container.array(path);
    if (array.problem) continue;
    const count = array.shape.map((length) => Math.min(length, 8));
    for (const values of unlessDamaged(() => [array.read({ start: count.map(() => 0), count })])) {
      expect(values).toHaveLength(product(count));
    }
  }
}

/** Any error fails the test, but for those that users are shown. */
export function expectSoundOrRefused(bytes: Uint8Array) {
  const outcome = attempt(() => withArchive(bytes, readEverything));
  if (outcome instanceof DataError) expect(outcome.message).toMatch(/\.$/);
}
