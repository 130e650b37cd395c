/** The queue is the simulations table, so it outlives every process. */
import type { Database } from '../db/database.ts';
import type { SimulationRow } from '../simulations/records.ts';
import type { Turns } from '../turns.ts';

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
): Promise<Pick<SimulationRow, 'id' | 'workspace_id' | 'stepped' | 'runner'>[]> {
  return db
    .selectFrom('simulations')
    .select(['id', 'workspace_id', 'stepped', 'runner'])
    .where('status', '=', 'running')
    .execute();
}

/** Takes the oldest waiting run of the workspace that has the fewest running, and among equals goes round. */
export function claimNext(
  db: Database,
  runner: string,
  { turns, held }: { turns: Turns; held: string[] },
): Promise<SimulationRow | undefined> {
  return db.transaction().execute(async (trx) => {
    const running = (await listRunning(trx)).filter(({ stepped }) => !stepped);
    const share = (workspaceId: string): number =>
      running.filter(({ workspace_id }) => workspace_id === workspaceId).length;
    const oldest = await trx
      .selectFrom('simulations')
      .select(({ fn }) => ['workspace_id as workspace', fn.min<number>('number').as('first')])
      .where('status', '=', 'new')
      .where('id', 'not in', ['', ...held])
      .groupBy('workspace_id')
      .orderBy('first')
      .execute();
    const [next] = oldest.toSorted(
      ({ workspace: one }, { workspace: other }) =>
        share(one) - share(other) || turns.compare(one, other),
    );
    if (!next) return undefined;
    turns.serve(next.workspace);
    return trx
      .updateTable('simulations')
      .set((row) => ({ status: 'running', runner, attempts: row('attempts', '+', 1) }))
      .where('workspace_id', '=', next.workspace)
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
