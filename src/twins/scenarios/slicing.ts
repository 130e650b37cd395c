/** Chooses a scenario's time step, and the steps at which it is designed. */
import { roundFigure } from '../../physics/numerics/rounding.ts';
import type { Asked } from './waveforms.ts';

const SLICES = 100;
/** A pulse has about the first number of steps, and up to the second if its points lie close. */
const STEPS = { usual: 500, most: 5000 };
const MIN_STEPS_BETWEEN_POINTS = 4;
const EARLY_STEPS = [1, 2, 4, 8, 16];

/** How much of a whole ramp lies between two moments. */
function changeBetween(from: Asked, to: Asked): number {
  const { R, Z, a, upperElongation, upperXPointSeverity, lowerXPointSeverity } = to.shape;
  const { shape } = from;
  return (
    Math.abs(Math.log(to.ip / from.ip)) +
    (Math.abs(R - shape.R) + Math.abs(Z - shape.Z) + Math.abs(a - shape.a)) / a +
    Math.abs(upperElongation - shape.upperElongation) +
    Math.max(
      Math.abs(upperXPointSeverity - shape.upperXPointSeverity),
      Math.abs(lowerXPointSeverity - shape.lowerXPointSeverity),
    )
  );
}

export function timeStepFor(corners: number[]): number {
  const duration = corners.at(-1)!;
  const shortest = Math.min(...corners.slice(1).map((time, k) => time - corners[k]));
  const wanted = Math.min(duration / STEPS.usual, shortest / MIN_STEPS_BETWEEN_POINTS);
  return roundFigure(Math.max(wanted, duration / STEPS.most));
}

/** Each corner has a slice. Half of the others are spread by time, and half by how much changes. */
export function slicedSteps(
  corners: number[],
  at: (time: number) => Asked,
  timeStep: number,
): number[] {
  const duration = corners.at(-1)!;
  const changes = corners.slice(1).map((time, k) => changeBetween(at(corners[k]), at(time)));
  const allChange = changes.reduce((sum, change) => sum + change);
  const times = changes.flatMap((change, k) => {
    const span = corners[k + 1] - corners[k];
    const share = allChange > 0 ? (span / duration + change / allChange) / 2 : span / duration;
    const count = Math.max(Math.round(SLICES * share), 1);
    return Array.from({ length: count }, (_, i) => corners[k] + (span * (i + 1)) / count);
  });
  const steps = [...new Set([0, ...times].map((time) => Math.round(time / timeStep)))];
  // The eddy currents rise from nothing in the first steps, just when the plasma is weakest.
  const early = EARLY_STEPS.filter((step) => step < steps[1]);
  return [0, ...early, ...steps.slice(1)];
}
