import { LRUCache } from 'lru-cache';
import type { Lane } from './jobKind.ts';
import type { Job, JobSelection } from './jobStore.ts';

const MAX_ACCOUNTS = 10_000;

/** Which jobs a runner is able to take now. */
export interface Capacity {
  lanes: Lane[];
  maxInputBytes: number;
  /** The jobs whose earlier attempt has not yet ended in this process. */
  excludedIds: string[];
}

/** Chooses the next job so that accounts share the threads, however many jobs each has queued. */
export class FairShare {
  /** For each account, the number of the last start that went to it. */
  readonly #lastStart = new LRUCache<string, number>({ max: MAX_ACCOUNTS });
  #starts = 0;

  /**
   * Finds the oldest job of the account that has the fewest running. Among equals, the account that was
   * served longest ago goes first.
   */
  async choose(
    jobs: JobSelection,
    { lanes, maxInputBytes, excludedIds }: Capacity,
  ): Promise<Job | undefined> {
    const eligible = jobs
      .where('state', '=', 'queued')
      .where('lane', 'in', lanes)
      .where('input_bytes', '<=', maxInputBytes)
      .$if(excludedIds.length > 0, (query) => query.where('id', 'not in', excludedIds));
    const accounts = await eligible
      .select(({ fn }) => ['account_id', fn.min('position').as('oldest')])
      .groupBy('account_id')
      .orderBy('oldest')
      .execute();
    if (accounts.length === 0) return undefined;

    const running = await jobs.select('account_id').where('state', '=', 'running').execute();
    const runningOf = (id: string): number =>
      running.filter(({ account_id }) => account_id === id).length;
    const lastStartOf = (id: string): number => this.#lastStart.peek(id) ?? 0;
    const [next] = accounts
      .map(({ account_id }) => account_id)
      .toSorted((a, b) => runningOf(a) - runningOf(b) || lastStartOf(a) - lastStartOf(b));
    return eligible
      .selectAll()
      .where('account_id', '=', next)
      .orderBy((job) => job('lane', '=', 'bulk'))
      .orderBy('position')
      .limit(1)
      .executeTakeFirst();
  }

  noteStart({ account_id }: Job): void {
    this.#lastStart.set(account_id, ++this.#starts);
  }
}
