import { type OperatingPoint, verticalGrowthRate } from '../equilibrium/linearResponse.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import type { RunContext } from './context.ts';
import type { Plasma } from './plasma.ts';

export function operatingPoint(
  { solver, model, supplies }: RunContext,
  { equilibrium, balance }: Plasma,
): OperatingPoint {
  return {
    solver,
    state: equilibrium,
    circuits: model.circuits,
    driven: supplies.driven,
    plasmaResistance: () => balance.ohmic.resistance,
  };
}

/** The flux inside the plasma per ampere stands for its internal inductance. */
const peaking = ({ geometry, equilibrium }: Plasma): number => geometry.span / equilibrium.ip;

function hasChanged(then: Plasma, now: Plasma): boolean {
  const a = then.equilibrium.topology.axis;
  const b = now.equilibrium.topology.axis;
  return (
    Math.abs(now.geometry.areaElongation / then.geometry.areaElongation - 1) > 0.04 ||
    Math.abs(peaking(now) / peaking(then) - 1) > 0.15 ||
    Math.hypot(a.r - b.r, a.z - b.z) > 0.25 * then.geometry.minorRadius
  );
}

/** Keeps the growth rate up to date. An estimate costs as much as twenty steps, so it waits for a change. */
export class VerticalStability {
  /** The growth rate [1/s], as `verticalGrowthRate` gives it. It is undefined if the plasma could not be linearised. */
  growthRate?: number;
  readonly #context: RunContext;
  #measured?: Plasma;

  constructor(context: RunContext) {
    this.#context = context;
  }

  /** Estimates the growth rate again if the plasma has changed. @returns whether it made a new estimate */
  follow(plasma: Plasma): boolean {
    if (this.#measured && !hasChanged(this.#measured, plasma)) return false;
    this.#measured = plasma;
    const estimate =
      this.growthRate && Number.isFinite(this.growthRate) ? this.growthRate : undefined;
    const rate = orFailure(() =>
      verticalGrowthRate(operatingPoint(this.#context, plasma), estimate, 0.02),
    );
    this.growthRate = rate instanceof PlasmaFailure ? undefined : rate;
    return true;
  }
}
