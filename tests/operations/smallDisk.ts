import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { scratchPath } from '../support/hdf5.ts';

/**
 * A tmpfs of 20 MB in a user namespace, which needs no privileges and goes with its process.
 * It is undefined where the system allows no such namespace.
 */
export async function smallDisk() {
  const path = scratchPath('disk');
  mkdirSync(path);
  const script = 'mount -t tmpfs -o size=20m tmpfs "$0" && echo mounted && exec cat';
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, path]);
  onTestFinished(() => void holder.kill());
  const isMounted = await Promise.race([
    once(holder.stdout, 'data').then(() => true),
    once(holder, 'exit').then(() => false),
  ]).catch(() => false);
  if (!isMounted) return undefined;

  const filler = `/proc/${holder.pid}/root${path}/filler`;
  return {
    path,
    filler,
    /** Runs a command where it sees the disk. */
    prefix: ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'],
    /** Takes every free byte, as another program on the machine might. */
    fill() {
      try {
        for (;;) appendFileSync(filler, Buffer.alloc(2 ** 20));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      }
    },
  };
}
