import type { Snapshot, Targets } from '../physics/run/outputs.ts';
import { INPUT_UNITS, targetShapeOf } from './controlsOf.ts';
import type { StepValues } from './schedule.ts';

/** The targets that are in force, in the units and with the signs of the outputs that they are for. */
export function targetsOf(values: StepValues, { scalars }: Snapshot): Targets {
  const shape = targetShapeOf(values);
  return {
    ...(values.ip_target !== undefined && {
      ip: Math.sign(scalars.ip) * INPUT_UNITS.megaampere * Math.abs(values.ip_target),
    }),
    ...(shape && {
      r_geo: shape.R,
      minor_radius: shape.a,
      kappa: shape.upperElongation,
      delta_upper: shape.upperTriangularity,
      delta_lower: shape.lowerTriangularity,
    }),
  };
}
