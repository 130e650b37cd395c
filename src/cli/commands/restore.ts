import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('restore')
    .description('load a backup into an empty data folder or cluster')
    .argument('<file>', 'what `backup` wrote')
    .action(async (path: string) => {
      const { readSettings } = await import('../../server/settings.ts');
      const { restore } = await import('../../server/backup/restore.ts');
      const files = await restore(readSettings(process.env), path);
      console.log(`Restored ${path}. Data files: ${files}`);
    });
}
