/** How near a designed pulse comes to its targets and to the limits of the machine and the plasma. */
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import { distance, distanceToOutline, type Point, type Polygon } from '../../geometry/polygon.ts';
import { TWO_PI } from '../constants.ts';
import { formingShape } from '../design/dShape.ts';
import { LEGS, type PlacedStrike, placedStrikes } from '../design/strikeTargets.ts';
import { verticalGrowthRate } from '../equilibrium/linearResponse.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import type { RunContext } from '../run/context.ts';
import { type Margin, marginsOf } from '../run/operatingLimits.ts';
import { snapshotOf } from '../run/snapshot.ts';
import { operatingPoint } from '../run/verticalStability.ts';
import { strikePoints } from '../surfaces/wallClearance.ts';
import type { Pulse } from './designPulse.ts';
import type { Slice } from './slices.ts';

export interface StrikeMiss extends PlacedStrike {
  /** Where the leg meets the limiter, unless the plasma lacks that X-point. */
  reached?: Point;
  /** The distance of that from the target, over the minor radius. */
  error: number;
}

export interface SliceMargins {
  time: number;
  shapeError: number;
  /** The strike points whose X-point has formed. */
  strikes: StrikeMiss[];
  limits: Margin[];
  /** The circuits that take all of the current, or of the voltage, that the plan may use. */
  atCurrent: number[];
  atVoltage: number[];
}

/** A supply within this share of what the plan may use counts as being at it. */
const BINDING = 0.99;
/** The growth rate costs as much as several slices, so it is measured at every so many. */
const GROWTH_STRIDE = 10;

/** The root mean square distance of a target's points from a boundary, over the minor radius. */
export function shapeErrorOf(boundary: Polygon, shape: PlasmaShape): number {
  const misses = formingShape(shape).boundary.map((point) => distanceToOutline(boundary, point));
  return Math.hypot(...misses) / Math.sqrt(misses.length) / shape.a;
}

function strikeMisses({ model }: RunContext, { shape, strikes, plasma }: Slice): StrikeMiss[] {
  return placedStrikes(model.machine.limiter, shape, strikes)
    .filter(({ severity }) => severity === 1)
    .map((strike) => {
      const legs = strikePoints(model.domain, plasma.equilibrium, strike.half);
      const reached = legs.at(LEGS.indexOf(strike.leg));
      const error = reached ? distance(reached, strike.point) / shape.a : Infinity;
      return { ...strike, reached, error };
    });
}

export function sliceMargins(context: RunContext, { slices, uses }: Pulse): SliceMargins[] {
  const circuits = [...uses.keys()].filter((k) => uses[k].range.min < uses[k].range.max);
  return slices.map((slice) => {
    const { time, shape, plasma, controls, currents, voltages } = slice;
    const { boundary, scalars } = snapshotOf(context, plasma, { controls });
    return {
      time,
      shapeError: shapeErrorOf(boundary, shape),
      strikes: strikeMisses(context, slice),
      limits: marginsOf(scalars, context.configuration.referenceRadius),
      atCurrent: circuits.filter((k) => {
        const { min, max } = uses[k].range;
        return currents[k] > 0 ? currents[k] >= BINDING * max : currents[k] <= BINDING * min;
      }),
      atVoltage: circuits.filter((k) => Math.abs(voltages[k]) >= BINDING * uses[k].maxVoltage),
    };
  });
}

/** The vertical growth rate [1/s] at some of the slices. It is infinite where no conductor slows the plasma. */
export function growthRates(
  context: RunContext,
  { slices }: Pulse,
): { time: number; rate: number }[] {
  let estimate: number | undefined;
  return slices
    .filter((_, t) => t % GROWTH_STRIDE === 0)
    .flatMap(({ time, plasma }) => {
      const point = operatingPoint(context, plasma);
      const rate = orFailure(() => verticalGrowthRate(point, estimate, 0.02));
      if (rate instanceof PlasmaFailure) return [];
      if (rate > 0 && rate < Infinity) estimate = rate;
      return { time, rate };
    });
}

export interface FluxBudget {
  /** The greatest fall of the boundary's flux that the pulse needs, and the part that the coils cannot give [Wb]. */
  needed: number;
  missing: number;
  /** The flux that the plasma's resistance takes in the whole pulse [Wb]. */
  resistive: number;
  /** The missing flux over μ₀R Ip, which is about the share of the current that it would cost. */
  missingShare: number;
  /** The slice at which the flux has run out, or is furthest from its course. */
  worstSlice: number;
}

export function fluxBudget({ slices }: Pulse): FluxBudget {
  const misses = slices.map(({ missingFlux }) => missingFlux);
  const missing = Math.max(...misses) - Math.min(...misses);
  const needed = -Math.min(...slices.map(({ drivingFlux }) => drivingFlux));
  const worst = misses.indexOf(Math.max(...misses));
  const spent = slices.findIndex(({ drivingFlux }) => -drivingFlux > needed - missing);
  return {
    needed: TWO_PI * needed,
    missing: TWO_PI * missing,
    resistive: slices.at(-1)!.consumedFlux,
    missingShare: missing * Math.min(...slices.map(({ errors }) => errors.perFlux)),
    worstSlice: spent < 0 ? worst : Math.min(spent, worst),
  };
}
