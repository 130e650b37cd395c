/** Disk space for what a format unpacks or parses when it opens a file. */
import { randomUUID } from 'node:crypto';
import { openSync, statfsSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One file may take this share of the free disk, so that it never fills the disk. */
const MAX_SHARE_OF_FREE_DISK = 1 / 2;

let scratchFolder = tmpdir();

export function useScratchFolder(path: string): void {
  scratchFolder = path;
}

/** Returns how much one file may take [bytes]. */
export function scratchRoom(): number {
  const { bavail, bsize } = statfsSync(scratchFolder);
  return bavail * bsize * MAX_SHARE_OF_FREE_DISK;
}

/** The file has no name, so the system frees it when it is closed or its thread or process ends. */
export function openScratchFile(): number {
  const path = join(scratchFolder, randomUUID());
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return descriptor;
}
