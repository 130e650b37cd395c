import { mixLists } from '../model/simulation/mixLists.ts';
import type { SimulationInput, SimulationStep } from '../model/simulation/schema.ts';
import { EXTERNAL_PROFILES } from '../model/simulation/stepFields.ts';
import { interpolateLinear } from '../physics/numerics/interpolation.ts';
import { radialGridOf } from './configureTransport.ts';

/** The values in force at one moment, in the input's units, with profiles on the run's own ρ grid. */
export type StepValues = Omit<SimulationStep, 'step' | 'external_profile_norm_coords'>;

type Value = number | number[];

function mix(field: string, from: Value, to: Value, fraction: number): Value {
  if (!Array.isArray(from) || !Array.isArray(to))
    return Number(from) + fraction * (Number(to) - Number(from));
  return mixLists(field, from, to, fraction);
}

/** Reads steps in order, and moves their profiles to `rho` from the latest coordinates given. */
export function stepReader(rho: Float64Array): (step: SimulationStep) => StepValues {
  let coordinates: number[] | undefined;
  return ({ step: _step, external_profile_norm_coords: own, ...controls }) => {
    coordinates = own ?? coordinates;
    for (const field of EXTERNAL_PROFILES) {
      const values = controls[field];
      if (!values) continue;
      const radii = coordinates ?? values.map((_, k) => k / Math.max(values.length - 1, 1));
      controls[field] = Array.from(rho, (radius) => interpolateLinear(radii, values, radius));
    }
    return controls;
  };
}

/** A later value replaces an earlier one, and either way of giving the impurity replaces the other. */
export function updated(held: StepValues, given: StepValues): StepValues {
  const { zeff_profile: _zeff, nz_profile: _nz, ...rest } = held;
  return { ...(given.zeff_profile || given.nz_profile ? rest : held), ...given };
}

/**
 * Every step of a batch run, for `Simulation.step`. Each field is linear between the steps that define it,
 * holds after the last of them, and is unset before the first.
 */
export function* scheduledSteps(input: SimulationInput): Generator<SimulationStep> {
  const { rho } = radialGridOf(input);
  const read = stepReader(rho);
  // Latest first, so that the keys that have been passed come off the end.
  const tracks = new Map<string, { step: number; value: Value }[]>();
  for (const step of input.steps ?? []) {
    for (const [field, value] of Object.entries(read(step))) {
      if (!tracks.has(field)) tracks.set(field, []);
      tracks.get(field)!.push({ step: step.step, value });
    }
  }
  for (const track of tracks.values()) track.reverse();
  const since = (field: string): number => tracks.get(field)?.at(-1)?.step ?? -1;

  for (let step = 0; step < input.steps_num; step++) {
    const values: Record<string, Value> = { step, external_profile_norm_coords: Array.from(rho) };
    for (const [field, track] of tracks) {
      while (track.at(-2)?.step === step) track.pop();
      const from = track.at(-1)!;
      const to = track.at(-2);
      if (from.step > step) continue;
      values[field] = to
        ? mix(field, from.value, to.value, (step - from.step) / (to.step - from.step))
        : from.value;
    }
    if (values.zeff_profile && values.nz_profile) {
      delete values[since('zeff_profile') > since('nz_profile') ? 'nz_profile' : 'zeff_profile'];
    }
    yield values as unknown as SimulationStep;
  }
}
