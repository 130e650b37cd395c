import type { Command } from 'commander';
import type { RunOptions } from '../whatToRun.ts';

export function register(program: Command): void {
  program
    .command('simulate')
    .description('run one simulation without a server, and write its HDF5 file')
    .argument(
      '<twin>',
      "a twin's key, such as d3d2024, or the .json file of a replica or a scenario",
    )
    .argument('[input.json]', "the input; the twin's first preset when left out")
    .requiredOption('-o, --output <out.h5>', 'the file to write')
    .option('--preset <key>', 'another of its presets')
    .option('--simulator <key>', 'SPX or SPX_FINE', 'SPX')
    .option('--use-suggested', 'fill what a replica lacks with the suggested values')
    .action(async (twin: string, input: string | undefined, options: RunOptions) => {
      const { simulate } = await import('../simulate.ts');
      await simulate(twin, input, options);
    });
}
