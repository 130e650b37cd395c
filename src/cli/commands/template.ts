import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('template')
    .description('print a scenario of a whole discharge, to start your own from')
    .argument('<twin>', "a twin's key, such as d3d2024")
    .action(async (key: string) => {
      const { templateOf } = await import('../../twins/scenarios/templates.ts');
      console.log(JSON.stringify(templateOf(key), undefined, 2));
    });
}
