/** Reads the arguments that `simulate` and `sweep` have in common. */
import { isScenario } from '../model/scenario/readScenario.ts';
import { defaultInput, type Preset, SIMULATORS } from '../twins/registry.ts';
import type { RunnableTwin } from '../twins/runnableTwins.ts';
import { isReplicaPath, twinNamed } from './findTwin.ts';
import { readJson } from './readJson.ts';

export interface RunOptions {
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

export const simulatorOf = ({ simulator }: RunOptions): (typeof SIMULATORS)[number] =>
  pick('simulator', SIMULATORS, simulator);

/** A scenario brings its own twin and input. */
export async function namesScenario(
  subject: string,
  inputPath: string | undefined,
  { preset }: RunOptions,
): Promise<boolean> {
  if (!isReplicaPath(subject) || !isScenario(await readJson(subject))) return false;
  if (inputPath || preset) throw new Error('A scenario takes no input and no preset.');
  return true;
}

export interface TwinWithInput {
  twin: RunnableTwin;
  input: unknown;
  preset?: Preset;
}

export async function twinWithInput(
  subject: string,
  inputPath: string | undefined,
  options: RunOptions,
): Promise<TwinWithInput> {
  if (inputPath && options.preset) throw new Error('Give an input or a preset, not both.');
  const twin = await twinNamed(subject, options.useSuggested);
  if (inputPath) return { twin, input: await readJson(inputPath) };
  const preset = pick('preset', twin.presets, options.preset);
  return { twin, preset, input: defaultInput(twin, preset) };
}
