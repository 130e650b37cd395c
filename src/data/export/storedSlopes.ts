/** Holds a file's p′ and FF′ against its p, its F and its map. */
import { MU0, TWO_PI } from '../../physics/constants.ts';
import { scaled } from '../../physics/numerics/vectors.ts';
import { integralFromBoundary } from '../../physics/surfaces/fluxFunctions.ts';
import type { PlasmaShape } from './plasmaShape.ts';

export interface Slopes<Value = Float64Array> {
  pprime: Value;
  ffprime: Value;
}

/** A slope in another convention than its map's is off by one of these factors. */
const CONVENTION_FACTORS = [1, TWO_PI, 1 / TWO_PI].flatMap((factor) => [factor, -factor]);
const FACTOR_TOLERANCE = 0.15;
/** Slopes that carry the map's current within this share are those of its equilibrium. */
const MAX_CURRENT_MISFIT = 0.03;

/** The current ∫ (R p′ + FF′/μ₀R) dA, over that which the map has by Ampère's law. */
function currentShare({ pprime, ffprime }: Slopes, shape: PlasmaShape): number {
  const { volume, areaOverR } = shape.surfaces;
  let current = 0;
  for (let k = 1; k < volume.length; k++) {
    current += ((pprime[k - 1] + pprime[k]) * (volume[k] - volume[k - 1])) / (2 * TWO_PI);
    current += ((ffprime[k - 1] + ffprime[k]) * (areaOverR[k] - areaOverR[k - 1])) / (2 * MU0);
  }
  return (current * Math.sign(shape.psiAxis - shape.psiBoundary)) / shape.enclosedCurrent;
}

export const carryCurrent = (slopes: Slopes, shape: PlasmaShape): boolean =>
  Math.abs(currentShare(slopes, shape) - 1) < MAX_CURRENT_MISFIT;

/** The integral of a slope from the boundary to the axis, over the rise of its own function. */
export function riseShare(slope: Float64Array, values: Float64Array, shape: PlasmaShape): number {
  const span = shape.psiBoundary - shape.psiAxis;
  return integralFromBoundary(shape.surfaces.psiN, slope, span)[0] / (values[0] - values.at(-1)!);
}

const factorFor = (share: number): number | undefined =>
  CONVENTION_FACTORS.find((factor) => Math.abs(share * factor - 1) < FACTOR_TOLERANCE);

/**
 * Some writers change the sign or the 2π of the flux, and leave one or both of its derivatives as
 * they were. This gives the slopes in the convention of the map, and the factors that took them there.
 *
 * @param functions The file's p and F²/2, whose slopes these should be.
 */
export function mendSlopes(
  stored: Partial<Slopes>,
  functions: Partial<Slopes>,
  shape: PlasmaShape,
): Partial<Slopes> & { factors: Slopes<number> } {
  // Zeros stand for a slope that was never filled in, unless its function is flat.
  const [pprime, ffprime] = (['pprime', 'ffprime'] as const).map((name) => {
    const varies = functions[name]?.some((value, _, all) => value !== all[0]);
    return varies && stored[name]?.every((value) => value === 0) ? undefined : stored[name];
  });
  const both = pprime && ffprime && { pprime, ffprime };
  if (both && carryCurrent(both, shape)) return { ...both, factors: { pprime: 1, ffprime: 1 } };
  const common = both && factorFor(currentShare(both, shape));
  function factorOf(name: keyof Slopes): number {
    const slope = stored[name];
    const values = functions[name];
    return (slope && values && factorFor(riseShare(slope, values, shape))) ?? common ?? 1;
  }
  const factors = { pprime: factorOf('pprime'), ffprime: factorOf('ffprime') };
  return {
    pprime: pprime && scaled(pprime, factors.pprime),
    ffprime: ffprime && scaled(ffprime, factors.ffprime),
    factors,
  };
}
