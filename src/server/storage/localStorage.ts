import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Storage } from './storage.ts';

/** Younger scratch files may belong to another process on the same folder. */
const ABANDONED_AFTER_MS = 60 * 60_000;

async function flush(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

async function flushFolder(path: string): Promise<void> {
  // Windows cannot open a folder, and journals renames itself.
  if (process.platform !== 'win32') await flush(path, 'r');
}

async function sweep(scratch: string): Promise<void> {
  for (const name of await readdir(scratch)) {
    const path = join(scratch, name);
    const file = await stat(path).catch(() => undefined);
    if (file && Date.now() - file.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
  }
}

/** @param release Called before a path is moved or deleted, so that readers let go of it. */
export async function openLocalStorage(
  dataDir: string,
  release: (path: string) => unknown,
): Promise<Storage> {
  const objects = join(dataDir, 'files');
  const scratch = join(dataDir, 'scratch');
  await mkdir(objects, { recursive: true });
  await mkdir(scratch, { recursive: true });
  await sweep(scratch);

  async function removePath(path: string): Promise<void> {
    await release(path);
    await rm(path, { force: true });
  }

  return {
    async withScratchFile(task) {
      const path = join(scratch, randomUUID());
      try {
        return await task(path);
      } finally {
        await removePath(path);
      }
    },
    async store(scratchPath, key) {
      const path = join(objects, key);
      await release(scratchPath);
      await flush(scratchPath, 'r+');
      if (await mkdir(dirname(path), { recursive: true })) await flushFolder(objects);
      await rename(scratchPath, path);
      await flushFolder(dirname(path));
    },
    withLocalFile: (key, task) => task(join(objects, key)),
    read: async (key, range) => (await open(join(objects, key))).createReadStream(range),
    remove: (key) => removePath(join(objects, key)),
    async removeFolder(folder) {
      const path = join(objects, folder);
      for (const name of await readdir(path).catch(() => [])) await release(join(path, name));
      await rm(path, { recursive: true, force: true });
    },
  };
}
