import { setTimeout } from 'node:timers/promises';
import type { NewSimulation, Simulation } from '../../src/model/api/simulations.ts';
import { succeed, type Account } from './serverClient.ts';

/** The create payload of a preset, with changes to its input. ISTTOK is the quickest twin. */
export async function presetPayload(
  account: Account,
  changes: object = {},
  { twin = 'isttok2024', preset = 'flat-top', type = 'evolution', simulator = 'SPX' } = {},
): Promise<NewSimulation> {
  const query = `digital_twin_id=${twin}&simulation_type_id=${type}&simulator_id=${simulator}&preset_id=${preset}`;
  const { default_input } = await succeed(
    account.get(`/dicts/simulation_suites/default_input/?${query}`),
  );
  return { digital_twin: twin, type, simulator, preset, input: { ...default_input, ...changes } };
}

/**
 * A run of 3 ms that takes minutes to compute. Its signals are held, since the preset's ramp would
 * saturate the supplies at so short a time step, and the plasma would be lost.
 */
export async function endlessPayload(account: Account): Promise<NewSimulation> {
  const payload = await presetPayload(account, { steps_num: 30_000, time_step: 1e-7 });
  const { steps } = payload.input as { steps: object[] };
  return { ...payload, input: { ...payload.input, steps: steps.slice(0, 1) } };
}

export const hasEnded = ({ status }: Simulation): boolean =>
  ['done', 'failed'].includes(status.name);
export const hasSteps = (run: Simulation): boolean => run.progress.completed > 0 || hasEnded(run);

export async function waitFor(
  account: Account,
  id: string,
  isReady = hasEnded,
): Promise<Simulation> {
  for (;;) {
    const run = await succeed(account.get(`${account.workspace}/simulations/${id}/`));
    if (isReady(run)) return run;
    await setTimeout(50);
  }
}

export const startRun = async (account: Account, payload: NewSimulation): Promise<string> =>
  (await succeed(account.post(`${account.workspace}/simulations/`, payload))).id;

export async function openSteppedRun(account: Account, payload: NewSimulation, query = '') {
  const base = `${account.workspace}/simulations`;
  const { id } = await succeed(account.post(`${base}/init/?${query}`, payload));
  return {
    id: id as string,
    step: (step: object, options = '') => account.post(`${base}/step/${id}/?${options}`, step),
    abort: () => account.delete(`${base}/abort/${id}/`),
  };
}
