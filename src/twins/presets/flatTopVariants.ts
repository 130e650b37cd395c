/** The presets that are made from a twin's flat top. */
import type { MachineModel } from '../../physics/machine/machineModel.ts';
import { roundFigure, toDigits } from '../../physics/numerics/rounding.ts';
import type { Preset } from '../registry.ts';
import { snapshotsOf } from '../snapshots.ts';
import { WRITTEN_DIGITS } from './presetInput.ts';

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
