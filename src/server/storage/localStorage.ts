import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { scratchFiles } from './scratch.ts';
import type { Release, Storage } from './storage.ts';

export async function flush(path: string, flags = 'r+'): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

export async function flushFolder(path: string): Promise<void> {
  // Windows cannot open a folder, and journals renames itself.
  if (process.platform !== 'win32') await flush(path, 'r');
}

export function localStorage(objects: string, scratch: string, release: Release): Storage {
  return {
    withScratchFile: scratchFiles(scratch, release),
    async store(scratchPath, key) {
      const path = join(objects, key);
      await release(scratchPath);
      await flush(scratchPath);
      if (await mkdir(dirname(path), { recursive: true })) await flushFolder(objects);
      await rename(scratchPath, path);
      await flushFolder(dirname(path));
    },
    withLocalFile: (key, task) => task(join(objects, key)),
    read: async (key, range) => (await open(join(objects, key))).createReadStream(range),
    async remove(key) {
      await release(join(objects, key));
      await rm(join(objects, key), { force: true });
    },
    async removeFolder(folder) {
      const path = join(objects, folder);
      for (const name of await readdir(path).catch(() => [])) await release(join(path, name));
      await rm(path, { recursive: true, force: true });
    },
  };
}
