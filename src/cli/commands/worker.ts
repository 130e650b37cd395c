import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('worker')
    .description('run queued simulations for a cluster; it takes the same settings as serve')
    .action(async () => {
      const { readSettings } = await import('../../server/settings.ts');
      const { startWorker } = await import('../../server/worker.ts');
      const { limitHeapGrowth } = await import('../../server/heapGrowth.ts');
      limitHeapGrowth();
      const settings = readSettings(process.env);
      const worker = await startWorker(settings);
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void worker.close());
      console.log(`The worker is running. Threads: ${settings.simulationThreads}`);
    });
}
