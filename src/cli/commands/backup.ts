import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('backup')
    .description('write all data to one file; the server may be running')
    .argument('<file>', 'such as separatrix.tar.gz')
    .action(async (path: string) => {
      const { readSettings } = await import('../../server/settings.ts');
      const { backUp } = await import('../../server/backup/backup.ts');
      const { files, missing } = await backUp(readSettings(process.env), path);
      console.log(`Wrote ${path}. Data files: ${files}`);
      if (missing.length > 0) {
        throw new Error(
          `The store has lost these files, so they are left out: ${missing.join(', ')}`,
        );
      }
    });
}
