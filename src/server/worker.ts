import Fastify from 'fastify';
import { logOptions } from './core.ts';
import { startRuntime } from './runtime.ts';
import type { Settings } from './settings.ts';

export async function startWorker(settings: Settings): Promise<{ close(): Promise<void> }> {
  if (!settings.databaseUrl) {
    throw new Error('A worker needs DATABASE_URL. Without it, the server runs simulations itself.');
  }
  if (settings.simulationThreads === 0) {
    throw new Error('A worker needs SEPARATRIX_SIMULATION_THREADS to be at least 1.');
  }
  // A worker listens on no port. Fastify only gives it the same log as a server has.
  return startRuntime(settings, Fastify({ logger: logOptions(settings) }).log);
}
