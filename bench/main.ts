import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import type { Benchmark, Result } from './harness.ts';

const names = readdirSync(import.meta.dirname).filter((name) =>
  existsSync(join(import.meta.dirname, name, 'index.ts')),
);

program
  .name('npm run bench --')
  .addArgument(new Argument('[name]', 'one benchmark; all of them when left out').choices(names))
  .option('--json <file>', 'also write the results to this file')
  .parse();

const results: (Result & { benchmark: string })[] = [];
for (const name of program.args.length > 0 ? program.args : names) {
  const { run }: { run: Benchmark } = await import(`./${name}/index.ts`);
  results.push(...(await run()).map((result) => ({ benchmark: name, ...result })));
}

const round = (value: number): number => Number(value.toPrecision(4));
console.log(`${availableParallelism()} cores of ${cpus()[0].model}`);
console.table(
  results.map((row) => ({
    ...row,
    median: round(row.median),
    min: round(row.min),
    max: round(row.max),
  })),
);
const { json } = program.opts<{ json?: string }>();
if (json) writeFileSync(json, `${JSON.stringify({ results }, null, 2)}\n`);
