import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const QUIET_MS = 4000;
const POLLING_MS = 250;

const overviewsIn = (dataDir: string): string[] =>
  readdirSync(dataDir, { recursive: true, encoding: 'utf8' }).filter(
    (path) => basename(dirname(path)) === 'overviews',
  );

/** Waits until the server's folder of overviews has no unfinished one, and has stopped changing. */
export async function overviewsBuilt(dataDir: string): Promise<void> {
  let names: string[] = [];
  for (let quietMs = 0; quietMs < QUIET_MS; quietMs += POLLING_MS) {
    await delay(POLLING_MS);
    const before = names;
    names = overviewsIn(dataDir);
    if (names.join() !== before.join() || names.some((name) => name.endsWith('.part'))) quietMs = 0;
  }
}
