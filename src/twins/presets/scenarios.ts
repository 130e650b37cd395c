import { designFeedforward } from '../../physics/design/feedforward.ts';
import {
  type DesignOptions,
  electronHeater,
  startingDesign,
} from '../../physics/design/startingDesign.ts';
import type { PlasmaTarget } from '../../physics/inverse/inverseSolver.ts';
import type { MachineModel } from '../../physics/machine/machineModel.ts';
import { roundFigure, toDigits } from '../../physics/numerics/rounding.ts';
import type { Controls } from '../../physics/run/controls.ts';
import type { Preset } from '../registry.ts';
import { snapshotsOf } from '../snapshots.ts';
import { presetInput, WRITTEN_DIGITS } from './presetInput.ts';

/** The ramp starts from this share of the target's current. */
const RAMP_START = 0.85;

const heaters = (electronPower: number, ionPower: number): Controls['heaters'] => ({
  electrons: electronHeater(electronPower),
  ions: { species: 'ions', power: ionPower, peak: 0.3, halfWidth: 0.4, degree: 2 },
});

/** In this preset the current rises to the target's while the heating of both species comes on. */
export function heatedRamp(
  model: MachineModel,
  target: PlasmaTarget,
  options: DesignOptions & { heating: number },
): Preset {
  const { heating, idle } = options;
  const ip = toDigits(RAMP_START * target.ip, WRITTEN_DIGITS);
  const currentRatio = 1 / RAMP_START;
  const start = startingDesign(model, { ...target, ip }, { ...options, currentRatio });
  const ramp = {
    ...start,
    timeStep: roundFigure(5 * start.timeStep),
    heaters: [
      { step: 0, value: heaters(heating, 0) },
      { step: 60, value: heaters(1.5 * heating, 1.5 * heating) },
    ],
  };
  const { design } = designFeedforward(model, ramp, { idle, currentRatio });
  return {
    key: 'heated-ramp',
    type: 'evolution',
    name: 'Heated ramp',
    description: `The transformer raises the current from ${ip / 1e3} to ${target.ip / 1e3} kA while the heating rises from ${heating / 1e6} to ${(3 * heating) / 1e6} MW.`,
    input: presetInput(model.machine, design),
  };
}

/** This preset repeats the flat top on the mean of the voltages that it took. */
export function voltageControlled(model: MachineModel, { input }: Preset): Preset {
  const [start, ...later] = snapshotsOf(model, input);
  const mean = start.coilVoltages.map(
    (_, k) => later.reduce((sum, { coilVoltages }) => sum + coilVoltages[k], 0) / later.length,
  );
  const volts = (values: Float64Array): number[] =>
    Array.from(values, (value) => toDigits(value, WRITTEN_DIGITS));
  return {
    key: 'voltage-control',
    type: 'evolution',
    name: 'Voltage control',
    description:
      'The flat top with a constant voltage on each circuit, and feedback on R and Z. The volts of step 0 set the starting currents, as V/R.',
    input: {
      ...input,
      control_mode: 1,
      steps: [
        { ...input.steps![0], signals: volts(start.coilVoltages) },
        { step: 1, signals: volts(mean) },
      ],
    },
  };
}

/** The kick's ampere-turns are this share of the plasma current. */
const KICK = 2e-4;
/** The run ends once the axis has moved by this many minor radii. */
const LAST_DISPLACEMENT = 0.35;

/**
 * This preset has no feedback. The vertical control coils give a small kick, and it ends before the
 * plasma is lost.
 */
export function verticalDisplacement(model: MachineModel, { input }: Preset): Preset {
  const [first] = input.steps!;
  const free = { ...input, vertical_stability_mode: 1 as const, steps_num: 1000, steps: [first] };
  const [{ growthRate, scalars: start }] = snapshotsOf(model, free);
  const kicked = first.signals!.map((signal, k) => {
    const place = input.z_control_coils!.indexOf(k + 1);
    return place < 0
      ? signal
      : toDigits(signal + (place === 0 ? 1 : -1) * KICK * Math.abs(input.ip), WRITTEN_DIGITS);
  });
  const falling = {
    ...free,
    time_step: roundFigure(0.05 / growthRate!),
    steps: [first, { step: 5, signals: kicked }],
  };
  let steps = 0;
  for (const { scalars } of snapshotsOf(model, falling)) {
    steps++;
    if (Math.abs(scalars.z_mag - start.z_mag) > LAST_DISPLACEMENT * start.minor_radius) break;
  }
  return {
    key: 'vertical-displacement',
    type: 'evolution',
    name: 'Vertical displacement',
    description: `With no feedback, a small kick grows at about ${toDigits(growthRate!, 2)} per second. The run ends before the plasma is lost; add steps to see that too.`,
    input: { ...falling, steps_num: steps },
  };
}
