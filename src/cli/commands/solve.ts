import type { Command } from 'commander';
import { readJson } from '../readJson.ts';

/** Returns the CPU time of all threads, so the compiler and the garbage collector count too. */
function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function register(program: Command): void {
  program
    .command('solve')
    .description(
      'solve a static, evolutive, vacuum or transport reference case, and print the answer as JSON',
    )
    .argument('<case.json>', 'a file with the fields "schema" and "inputs"; see docs/physics.md')
    .action(async (path: string) => {
      const { solveCase } = await import('../../physics/cases/solveCase.ts');
      const { orFailure, PlasmaFailure } = await import('../../physics/errors.ts');
      const json = await readJson(path);
      const answer = orFailure(() => solveCase(json, cpuMilliseconds));
      if (answer instanceof PlasmaFailure) throw new Error(`No solution: ${answer.message}.`);
      console.log(JSON.stringify(answer));
    });
}
