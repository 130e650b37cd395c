import type { Command } from 'commander';
import type { DesignOptions } from '../design.ts';

export function register(program: Command): void {
  program
    .command('design')
    .description('find the input that runs a scenario, and print its margins')
    .argument('<scenario.json>', 'the scenario')
    .requiredOption('-o, --output <input.json>', 'the file to write')
    .option('--use-suggested', 'fill what a replica lacks with the suggested values')
    .action(async (path: string, options: DesignOptions) => {
      const { design } = await import('../design.ts');
      await design(path, options);
    });
}
