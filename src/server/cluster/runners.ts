import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Core } from '../core.ts';
import type { Peers } from './peers.ts';

/** After a restart of the database, a living process has this long to take its lock again. */
const GRACE_MS = 5000;
/** An absence that nobody has asked about for this long is forgotten, since it may have ended. */
const ABSENCE_KEPT_MS = 30_000;
const MAX_ABSENCES = 1000;

/** A runner is a process that computes: a server or a worker. Jobs and runs record their runner's id. */
export class Runners {
  readonly ownId: string;
  /** The link to the other processes. A server on SQLite has none. */
  readonly peers: Peers | undefined;
  readonly #absentSince = new LRUCache<string, number>({
    max: MAX_ABSENCES,
    ttl: ABSENCE_KEPT_MS,
    updateAgeOnGet: true,
  });

  constructor(ownId: string, peers?: Peers) {
    this.ownId = ownId;
    this.peers = peers;
  }

  /** Whether another runner is gone for good. Without a cluster, any other is an earlier server. */
  async hasDied(id: string | null): Promise<boolean> {
    if (!this.peers || id === null) return true;
    if (await this.peers.isAlive(id)) {
      this.#absentSince.delete(id);
      return false;
    }
    const since = this.#absentSince.get(id) ?? Date.now();
    this.#absentSince.set(id, since);
    return Date.now() - since >= GRACE_MS;
  }

  /** While the database is away no process can hold its lock, so every absence starts again. */
  forgetAbsences(): void {
    this.#absentSince.clear();
  }
}

export async function createRunners({ settings, db, log }: Core): Promise<Runners> {
  const id = randomUUID();
  const url = settings.databaseUrl;
  if (!url) return new Runners(id);
  const { Peers } = await import('./peers.ts');
  return new Runners(id, new Peers({ id, db, url, log }));
}
