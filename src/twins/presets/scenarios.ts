import type { PlasmaTarget } from '../../physics/inverse/inverseSolver.ts';
import type { MachineModel } from '../../physics/machine/machineModel.ts';
import type { Preset } from '../registry.ts';
import { designedInput, type PresetOptions } from './generatePreset.ts';
import { framesOf, pilot } from './pilot.ts';
import { rounded, roundFigure } from './startingInput.ts';

const RAMP_START = 0.85;

/** The current rises to the target's while the heating of both species comes on. */
export function heatedRamp(
  model: MachineModel,
  target: PlasmaTarget,
  options: PresetOptions & { heating: number },
): Preset {
  const { heating } = options;
  const designed = designedInput(
    model,
    { ...target, ip: rounded(RAMP_START * target.ip) },
    options,
  );
  const heaters = (electrons: number, ions: number) => ({
    ech1: [electrons, 0.2, 0.3, 2],
    inj1: [ions, 0.3, 0.4, 2],
  });
  const steps = [
    { ...designed.steps![0], ...heaters(heating, 0) },
    { step: 60, ...heaters(1.5 * heating, 1.5 * heating) },
  ];
  const ramp = { ...designed, time_step: roundFigure(5 * designed.time_step), steps };
  return {
    key: 'heated-ramp',
    type: 'evolution',
    name: 'Heated ramp',
    description: `The transformer raises the current from ${ramp.ip / 1e3} to ${target.ip / 1e3} kA while the heating rises from ${heating} to ${3 * heating} MW.`,
    input: pilot(model, ramp, { ...options, currentRatio: 1 / RAMP_START }).input,
  };
}

/** The flat top again, on the mean of the voltages that it took. */
export function voltageControlled(model: MachineModel, { input }: Preset): Preset {
  const [start, ...frames] = framesOf(model, input);
  const mean = start.coilVoltages.map(
    (_, k) => frames.reduce((sum, { coilVoltages }) => sum + coilVoltages[k], 0) / frames.length,
  );
  const volts = (values: Float64Array): number[] => Array.from(values, (value) => rounded(value));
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

/** Of the plasma current, in ampere-turns. */
const KICK = 2e-4;
/** In minor radii. */
const LAST_DISPLACEMENT = 0.35;

/** No feedback, a small kick from the vertical control coils, and an end before the plasma is lost. */
export function verticalDisplacement(model: MachineModel, { input }: Preset): Preset {
  const [first] = input.steps!;
  const free = { ...input, vertical_stability_mode: 1 as const, steps_num: 1000, steps: [first] };
  const [{ growthRate, scalars: start }] = framesOf(model, free);
  const kicked = first.signals!.map((signal, k) => {
    const place = input.z_control_coils!.indexOf(k + 1);
    return place < 0
      ? signal
      : rounded(signal + (place === 0 ? 1 : -1) * KICK * Math.abs(input.ip));
  });
  const falling = {
    ...free,
    time_step: roundFigure(0.05 / growthRate!),
    steps: [first, { step: 5, signals: kicked }],
  };
  let steps = 0;
  for (const { scalars } of framesOf(model, falling)) {
    steps++;
    if (Math.abs(scalars.z_mag - start.z_mag) > LAST_DISPLACEMENT * start.minor_radius) break;
  }
  return {
    key: 'vertical-displacement',
    type: 'evolution',
    name: 'Vertical displacement',
    description: `With no feedback, a small kick grows at about ${rounded(growthRate!, 2)} per second. The run ends before the plasma is lost; add steps to see that too.`,
    input: { ...falling, steps_num: steps },
  };
}
