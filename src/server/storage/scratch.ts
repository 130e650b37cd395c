import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ReleaseFile, Storage } from './storage.ts';

export async function emptyFolder(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true });
  await mkdir(path, { recursive: true });
}

export function scratchFiles(folder: string, release: ReleaseFile): Storage['withScratchFile'] {
  return async (task) => {
    const path = join(folder, randomUUID());
    try {
      return await task(path);
    } finally {
      await release(path);
      await rm(path, { force: true });
    }
  };
}
