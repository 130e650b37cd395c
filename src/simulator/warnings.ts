import { feedbackCoils } from '../physics/control/controlCoils.ts';
import type { Snapshot } from '../physics/run/outputs.ts';
import type { Run } from '../physics/run/run.ts';

/** A current or a voltage counts as beyond its limit from this factor on. */
const LIMIT_MARGIN = 1.001;

/** What a step gives cause to warn of. Each warning has a key, so that a run can keep only its first. */
export function* warningsOf(
  run: Run,
  step: number,
  snapshot: Snapshot,
): Generator<[key: string, warning: string]> {
  const { model, configuration } = run.context;
  const { coilCurrents, coilVoltages, scalars } = snapshot;
  if (run.startedWithCorrection) {
    yield [
      'start',
      'The signals of step 0 hold no plasma near r_mag and z_mag, so the control coils start with a correction.',
    ];
  }
  for (const [k, circuit] of model.machine.circuits.entries()) {
    const { name, maxCurrent = Infinity, maxVoltage = Infinity } = circuit;
    if (Math.abs(coilCurrents[k]) > LIMIT_MARGIN * maxCurrent)
      yield [`current ${k}`, `${name} first exceeds its limit of ${maxCurrent} A at step ${step}.`];
    if (
      configuration.supplies[k].kind === 'voltage' &&
      Math.abs(coilVoltages[k]) > LIMIT_MARGIN * maxVoltage
    )
      yield [`voltage ${k}`, `${name} first exceeds its limit of ${maxVoltage} V at step ${step}.`];
  }
  if (scalars.q95 < 2) {
    yield [
      'q95',
      `q95 first falls below 2 at step ${step}. A real plasma would disrupt; the model has no kink modes.`,
    ];
  }
  if (
    run.discharge &&
    run.stability.growthRate === Infinity &&
    feedbackCoils(configuration).length > 0
  ) {
    yield [
      'wall',
      'No conductor slows the vertical instability, so only an ideal feedback, as here, could hold this plasma.',
    ];
  }
}
