import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { SweepPoint } from '../model/api/sweeps.ts';
import { sweepCsv } from '../model/sweep/csv.ts';
import { planSweep, subjectOfInput } from '../runs/sweepPlan.ts';
import { type PointOutcome, runPoint } from '../runs/sweepPoint.ts';
import type { SweepBase, SweepSubject } from '../runs/sweepSubject.ts';
import { basisOf } from '../twins/scenarios/basis.ts';
import { readScenarioFile } from './design.ts';
import { withPartialFile } from './partialFile.ts';
import { progressBar } from './progressBar.ts';
import { planFrom, type PlanOptions } from './sweepOptions.ts';
import { namesScenario, type RunOptions, simulatorOf, twinWithInput } from './whatToRun.ts';

export interface SweepOptions extends RunOptions, PlanOptions {
  keep?: string;
}

async function whatToSweep(
  name: string,
  inputPath: string | undefined,
  options: RunOptions,
): Promise<{ twin: string; subject: SweepSubject }> {
  if (await namesScenario(name, inputPath, options)) {
    const { scenario, twin } = await readScenarioFile(name, options.useSuggested);
    return { twin: twin.key, subject: { scenario, basis: basisOf(twin) } };
  }
  const { twin, input } = await twinWithInput(name, inputPath, options);
  return { twin: twin.key, subject: subjectOfInput(input, twin.machine) };
}

/** The runs of two sweeps must never be mixed in one folder, where their numbers would mislead. */
async function prepareFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  if ((await readdir(folder)).length > 0) throw new Error(`The folder ${folder} is not empty.`);
}

/** A run that is interrupted has no outcome, and leaves no file. */
async function outcomeOf(
  base: SweepBase,
  values: number[],
  path: string | undefined,
  signal: AbortSignal,
): Promise<PointOutcome | undefined> {
  const steps = runPoint(base, values, path);
  let outcome: PointOutcome | undefined;
  while (!outcome && !signal.aborted) {
    outcome = steps.next().value ?? undefined;
    await setImmediate();
  }
  if (path && !outcome?.steps) await rm(path, { force: true });
  return outcome;
}

/** Ctrl+C cancels the runs that have not ended, and writes the table. */
export async function sweep(
  name: string,
  inputPath: string | undefined,
  options: SweepOptions,
): Promise<void> {
  const simulator = simulatorOf(options);
  const plan = planFrom(options);
  const { twin, subject } = await whatToSweep(name, inputPath, options);
  const { parameters, time, points } = planSweep(subject, plan);
  const about = { created_at: new Date().toISOString(), twin, simulator: simulator.key };
  const base = { subject, parameters, time, gridSize: simulator.gridSize, about };
  if (options.keep) await prepareFolder(options.keep);

  await withPartialFile(options.output, async (partial, keep) => {
    const interruption = new AbortController();
    process.once('SIGINT', () => interruption.abort());
    const bar = progressBar(points.length, 'runs');
    const rows: Omit<SweepPoint, 'file_id' | 'flags'>[] = [];
    bar.show(0);
    for (const values of points) {
      const number = rows.length + 1;
      const path = options.keep && join(options.keep, `run-${number}.h5`);
      const outcome = await outcomeOf(base, values, path, interruption.signal);
      const status = outcome ? (outcome.reason ? 'failed' : 'done') : 'cancelled';
      rows.push({
        number,
        values,
        status,
        warnings: [],
        ...outcome,
        reason: outcome?.reason ?? null,
      });
      if (outcome) bar.show(number);
    }
    bar.end();
    await writeFile(partial, sweepCsv(parameters, rows));
    await keep();
    const failed = rows.filter(({ status }) => status === 'failed').length;
    console.log(
      `Wrote ${rows.length} runs to ${options.output}${failed > 0 ? `, of which ${failed} failed` : ''}`,
    );
    if (interruption.signal.aborted) throw new Error('Interrupted.');
  });
}
