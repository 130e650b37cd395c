import Fastify from 'fastify';
import { logOptions, openCore } from './core.ts';
import type { Settings } from './settings.ts';

export async function startWorker(settings: Settings): Promise<{ close(): Promise<void> }> {
  if (!settings.databaseUrl) {
    throw new Error('A worker needs DATABASE_URL. Without it, the server runs simulations itself.');
  }
  if (settings.simulationThreads === 0) {
    throw new Error('A worker needs SEPARATRIX_SIMULATION_THREADS to be at least 1.');
  }
  // It listens on nothing, and logs as a server does.
  const core = await openCore(settings, Fastify({ logger: logOptions(settings) }).log);
  await core.jobs.open().catch(async (error: unknown) => {
    await core.close();
    throw error;
  });
  return core;
}
