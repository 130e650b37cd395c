import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('template')
    .description('print a scenario to start your own from')
    .argument('<twin>', "a twin's key, such as d3d2024, or a replica's .json file")
    .option('--use-suggested', 'fill what a replica lacks with the suggested values')
    .action(async (name: string, { useSuggested }: { useSuggested?: boolean }) => {
      const { printTemplate } = await import('../design.ts');
      await printTemplate(name, useSuggested);
    });
}
