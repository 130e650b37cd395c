import { setImmediate } from 'node:timers/promises';
import { isScenario } from '../model/scenario/readScenario.ts';
import { RecordedRun, type Outcome, type RunSpec } from '../runs/recordedRun.ts';
import { defaultInput, type Preset, SIMULATORS } from '../twins/registry.ts';
import type { RunnableTwin } from '../twins/runnableTwins.ts';
import { designFile } from './design.ts';
import { isReplicaPath, twinNamed } from './findTwin.ts';
import { withPartialFile } from './partialFile.ts';
import { progressBar } from './progressBar.ts';
import { readJson } from './readJson.ts';

export interface SimulateOptions {
  output: string;
  preset?: string;
  simulator: string;
  useSuggested?: boolean;
}

function pick<Entry extends { key: string }>(
  what: string,
  entries: readonly Entry[],
  key?: string,
): Entry {
  const found = entries.find((entry) => key === undefined || entry.key === key);
  if (found) return found;
  throw new Error(`The ${what} must be one of ${entries.map((entry) => entry.key).join(', ')}.`);
}

/** Ctrl+C ends the run after its present step, and keeps the steps before. */
async function runThrough(spec: RunSpec): Promise<Outcome> {
  const active = new RecordedRun(spec);
  const bar = progressBar(active.input.steps_num);
  let isInterrupted = false;
  process.once('SIGINT', () => (isInterrupted = true));
  bar.show(0);
  for (const steps = active.steps(); !isInterrupted && !steps.next().done;) {
    bar.show(active.completed);
    await setImmediate();
  }
  bar.end();
  return active.finish('Interrupted.');
}

/** A scenario brings its own twin and input. */
async function whatToRun(
  subject: string,
  inputPath: string | undefined,
  options: SimulateOptions,
): Promise<{ twin: RunnableTwin; input: unknown; preset?: Preset }> {
  if (isReplicaPath(subject) && isScenario(await readJson(subject))) {
    if (inputPath || options.preset) throw new Error('A scenario takes no input and no preset.');
    const { twin, design } = await designFile(subject, options.useSuggested);
    return { twin, input: design.input };
  }
  if (inputPath && options.preset) throw new Error('Give an input or a preset, not both.');
  const twin = await twinNamed(subject, options.useSuggested);
  if (inputPath) return { twin, input: await readJson(inputPath) };
  const preset = pick('preset', twin.presets, options.preset);
  return { twin, preset, input: defaultInput(twin, preset) };
}

export async function simulate(
  subject: string,
  inputPath: string | undefined,
  options: SimulateOptions,
): Promise<void> {
  const simulator = pick('simulator', SIMULATORS, options.simulator);
  const { twin, input, preset } = await whatToRun(subject, inputPath, options);

  await withPartialFile(options.output, async (partial, keep) => {
    const { completed, warnings, reason } = await runThrough({
      machine: twin.machine,
      gridSize: simulator.gridSize,
      inputText: JSON.stringify(input),
      stepped: false,
      outputPath: partial,
      about: {
        created_at: new Date().toISOString(),
        twin: twin.key,
        simulator: simulator.key,
        ...(preset && { simulation_type: preset.type, preset: preset.key }),
      },
    });
    for (const warning of warnings) console.error(`Warning: ${warning}`);
    if (completed > 0) {
      await keep();
      console.log(`Wrote ${completed} ${completed === 1 ? 'step' : 'steps'} to ${options.output}`);
    }
    if (reason) throw new Error(reason);
  });
}
