/** The queue is the simulations table, so it outlives every process. */
import type { Database } from '../db/database.ts';
import type { SimulationRow } from '../simulations/records.ts';
import type { Turns } from './turns.ts';

/** A run that was under way each time that its process died may be the cause. */
const MOST_ATTEMPTS = 3;
export const STOPPED = 'The server stopped during the run.';

export async function countWaiting(db: Database): Promise<number> {
  const { count } = await db
    .selectFrom('simulations')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('status', '=', 'new')
    .executeTakeFirstOrThrow();
  return count;
}

export function listRunning(
  db: Database,
): Promise<Pick<SimulationRow, 'id' | 'account_id' | 'stepped' | 'runner'>[]> {
  return db
    .selectFrom('simulations')
    .select(['id', 'account_id', 'stepped', 'runner'])
    .where('status', '=', 'running')
    .execute();
}

/** A run of this many steps takes seconds, or on the finest grid about a minute. */
export const SHORT_RUN_STEPS = 200;

/** A run takes five times the size of its input in memory, so one process runs only this much at once. */
const RUNNING_INPUT_BYTES = 192 * 2 ** 20;

/** Takes the oldest waiting run of the account that has the fewest running, and among equals goes round. */
export function claimNext(
  db: Database,
  runner: string,
  { turns, held, onlyShort }: { turns: Turns; held: SimulationRow[]; onlyShort: boolean },
): Promise<SimulationRow | undefined> {
  const inputRoom = held.reduce(
    (room, row) => room - (row.input_object_bytes ?? 0),
    RUNNING_INPUT_BYTES,
  );
  return db.transaction().execute(async (trx) => {
    const running = (await listRunning(trx)).filter(({ stepped }) => !stepped);
    const share = (accountId: string): number =>
      running.filter(({ account_id }) => account_id === accountId).length;
    const oldest = await trx
      .selectFrom('simulations')
      .select(({ fn }) => ['account_id as account', fn.min<number>('number').as('first')])
      .where('status', '=', 'new')
      .where('id', 'not in', ['', ...held.map(({ id }) => id)])
      .where(({ eb, fn, lit }) => eb(fn.coalesce('input_object_bytes', lit(0)), '<=', inputRoom))
      .$if(onlyShort, (query) => query.where('total', '<=', SHORT_RUN_STEPS))
      .groupBy('account_id')
      .orderBy('first')
      .execute();
    const [next] = oldest.toSorted(
      ({ account: one }, { account: other }) =>
        share(one) - share(other) || turns.compare(one, other),
    );
    if (!next) return undefined;
    turns.serve(next.account);
    return trx
      .updateTable('simulations')
      .set((row) => ({ status: 'running', runner, attempts: row('attempts', '+', 1) }))
      .where('number', '=', next.first)
      .where('status', '=', 'new')
      .returningAll()
      .executeTakeFirst();
  });
}

/** Answers false, and changes nothing, if the run has ended or has passed to another runner. */
export async function changeRunning(
  db: Database,
  { id, runner }: Pick<SimulationRow, 'id' | 'runner'>,
  change: Partial<SimulationRow>,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('simulations')
    .set(change)
    .where('id', '=', id)
    .where('status', '=', 'running')
    .where('runner', runner === null ? 'is' : '=', runner)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** For a run that nobody is computing. A batch run starts again, and a stepped one cannot. */
export async function settleOrphan(
  db: Database,
  orphan: Pick<SimulationRow, 'id' | 'runner'>,
): Promise<void> {
  const row = await db
    .selectFrom('simulations')
    .selectAll()
    .where('id', '=', orphan.id)
    .executeTakeFirst();
  const startsAgain = row && !row.stepped && row.attempts < MOST_ATTEMPTS;
  await changeRunning(
    db,
    orphan,
    startsAgain ? { status: 'new', completed: 0 } : { status: 'failed', reason: STOPPED },
  );
}
