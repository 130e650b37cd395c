import type { Command } from 'commander';
import type { SweepOptions } from '../sweep.ts';

export function register(program: Command): void {
  program
    .command('sweep')
    .description('vary numbers of a scenario or an input, and write a table of the runs')
    .argument('<twin>', "a twin's key, a replica's .json file, or a scenario's")
    .argument('[input.json]', "the input, in place of the twin's preset")
    .requiredOption(
      '--vary <name=values>',
      'a list such as p_ions=1e6,2e6, or a range such as p_ions=1e6:5e6:10; can be repeated',
      (text: string, earlier?: string[]) => [...(earlier ?? []), text],
    )
    .requiredOption('-o, --output <table.csv>', 'the file to write')
    .option(
      '--samples <count>',
      'take a Latin hypercube of this many runs, from ranges with no count',
    )
    .option('--seed <number>', 'the seed of the hypercube')
    .option('--time <seconds>', 'when the figures are taken')
    .option('--keep <folder>', "write each run's output into this new or empty folder")
    .option('--preset <key>', 'the preset to vary')
    .option('--simulator <key>', 'SPX or SPX_FINE', 'SPX')
    .option('--use-suggested', 'fill what a replica lacks with the suggested values')
    .action(async (subject: string, inputPath: string | undefined, options: SweepOptions) => {
      const { sweep } = await import('../sweep.ts');
      await sweep(subject, inputPath, options);
    });
}
