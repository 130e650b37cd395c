/** Starts and shuts down all that a server and a worker have in common: the stores, jobs and runs. */
import type { FastifyBaseLogger } from 'fastify';
import { createRunners } from './cluster/runners.ts';
import { openCore, type Core } from './core.ts';
import type { JobContext } from './jobs/jobKind.ts';
import { JobQueue } from './jobs/jobQueue.ts';
import type { JobStore } from './jobs/jobStore.ts';
import { JOB_KINDS } from './jobs/kinds.ts';
import { Scheduler } from './jobs/scheduler.ts';
import { openTableStore } from './jobs/tableStore.ts';
import type { Runtime } from './services.ts';
import type { Settings } from './settings.ts';
import { LocalRuns } from './simulations/localRuns.ts';
import { RunControl } from './simulations/runControl.ts';

const UPKEEP_MS = 1000;
/** In a cluster, the upkeep is also how a process learns of the jobs that others have queued. */
const CLUSTER_UPKEEP_MS = 500;

async function openJobStore({ settings, db, disk, log }: Core): Promise<JobStore> {
  if (!settings.databaseUrl) return disk.withReserve(() => openTableStore(db));
  const { openPgBossStore } = await import('./jobs/pgBossStore.ts');
  return openPgBossStore(db, settings.databaseUrl, log);
}

/** Clears up after processes that have died, and drops work that is no longer this process's. */
async function reconcile({ runners, runs, scheduler }: Runtime): Promise<void> {
  await runners.peers?.join();
  await runs.reconcile();
  await scheduler.reconcile();
}

/** Returns the function that stops the upkeep. */
function startUpkeep(runtime: Runtime): () => Promise<void> {
  const { settings, runners, scheduler, log } = runtime;
  let pass: Promise<void> | undefined;
  function beginPass(): void {
    pass ??= reconcile(runtime)
      .then(() => scheduler.fill())
      .catch((err: unknown) => {
        runners.forgetAbsences();
        log.error({ err }, 'The queue of jobs could not be read');
      })
      .finally(() => (pass = undefined));
  }
  const timer = setInterval(beginPass, settings.databaseUrl ? CLUSTER_UPKEEP_MS : UPKEEP_MS);
  scheduler.wake();
  return async () => {
    clearInterval(timer);
    await pass;
  };
}

export async function startRuntime(
  settings: Settings,
  log: FastifyBaseLogger,
): Promise<{ runtime: Runtime; close(): Promise<void> }> {
  const { core, close: closeCore } = await openCore(settings, log);
  /** The parts are closed in the reverse of the order in which they were opened. */
  const closers: (() => unknown)[] = [closeCore];
  async function close(): Promise<void> {
    for (const closePart of closers.splice(0).reverse()) await closePart();
  }

  try {
    const runners = await createRunners(core);
    closers.push(() => runners.peers?.leave());
    const store = await openJobStore(core);
    closers.push(() => store.close());

    const runs = new LocalRuns(core, runners);
    const context: JobContext = { ...core, runners, runs };
    const jobs = new JobQueue(core, store, JOB_KINDS);
    const scheduler = new Scheduler(context, jobs);
    // The scheduler closes first and puts the batch runs back in the queue. Only stepped runs are left.
    closers.push(
      () => runs.close(),
      () => scheduler.close(),
    );
    const runControl = new RunControl({ db: core.db, runners, runs, jobs });
    const runtime: Runtime = { ...context, jobs, scheduler, runControl };

    await reconcile(runtime);
    await jobs.addMissing();
    closers.push(startUpkeep(runtime));
    return { runtime, close };
  } catch (error) {
    await close();
    throw error;
  }
}
