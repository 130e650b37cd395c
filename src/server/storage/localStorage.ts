import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { scratchFiles } from './scratch.ts';
import type { ReleaseFile, Storage } from './storage.ts';

/** Waits until the file's content is on the disk. */
export async function flush(path: string, flags = 'r+'): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

export async function flushFolder(path: string): Promise<void> {
  // Windows cannot open a folder, and its file system makes a rename durable by itself.
  if (process.platform !== 'win32') await flush(path, 'r');
}

/** Keeps each object as a file in the folder `objects`. */
export function openLocalStorage(objects: string, scratch: string, release: ReleaseFile): Storage {
  /** Files are released twice: a reader that reopens one just before it goes would keep its space in use. */
  async function removeAll(path: string, files: string[]): Promise<void> {
    for (const file of files) await release(file);
    await rm(path, { recursive: true, force: true });
    for (const file of files) await release(file);
  }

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
    remove: (key) => removeAll(join(objects, key), [join(objects, key)]),
    async removeFolder(folder) {
      const path = join(objects, folder);
      const names = await readdir(path).catch(() => []);
      await removeAll(
        path,
        names.map((name) => join(path, name)),
      );
    },
  };
}
