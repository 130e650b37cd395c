import type { Point } from '../../geometry/polygon.ts';
import { TWO_PI } from '../constants.ts';
import { BoundedLeastSquares } from '../inverse/boundedLeastSquares.ts';
import type { Circuit } from '../machine/machine.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { currentRange, type Range, ratedCurrent } from '../machine/ratings.ts';
import { addScaled, dot, scaled, tabulate } from '../numerics/vectors.ts';

/** The swing may take this share of each rated current. The rest is for the feedback. */
const SWING_SHARE = 0.97;
/** The rated current of a circuit costs as much as an uneven flux of this share of the largest circuit's. */
const CURRENT_COST = 0.01;
/** The ratings may make the flux this much more uneven. Beyond that the swing is cut, in steps of this share. */
const MAX_ADDED_UNEVENNESS = 0.01;
const RETREAT = 0.01;
/** Each pass adds the flux that the one before has left missing. */
const PASSES = 3;

/**
 * The coils as the primary of a transformer. They change the flux evenly on the whole boundary, and
 * so keep its shape. A current costs by its share of its rating, so the ohmic coil does most of it.
 */
export class Transformer {
  readonly #circuits: readonly Circuit[];
  readonly #idle: readonly string[];
  /** The flux at each point of the boundary per ampere of each circuit [Wb/A]. */
  readonly #rows: Float64Array[];
  /** The mean of those rows. */
  readonly #linkage: Float64Array;
  readonly #damping: number[];

  /** @param idle The names of the circuits that take no part. */
  constructor(
    { machine, field, domain }: MachineModel,
    boundary: Point[],
    idle: readonly string[],
  ) {
    const { circuits } = machine;
    const rows = boundary.map(([r, z]) => {
      const response = field.response(domain.sampler.stencil(r, z, 'value'));
      return scaled(response.subarray(0, circuits.length), TWO_PI);
    });
    const linkage = new Float64Array(circuits.length);
    for (const row of rows) addScaled(linkage, 1 / rows.length, row);
    const rated = circuits.map(ratedCurrent);
    const largestFlux = Math.max(...rated.map((current, k) => Math.abs(linkage[k]) * current));
    this.#circuits = circuits;
    this.#idle = idle;
    this.#rows = rows;
    this.#linkage = linkage;
    this.#damping = rated.map(
      (current) => (CURRENT_COST * largestFlux * Math.sqrt(rows.length)) / current,
    );
  }

  /** The mean flux [Wb] that these currents [A] put on the boundary. */
  fluxOf(currents: Float64Array): number {
    return dot(this.#linkage, currents);
  }

  /**
   * The currents [A] that shape the plasma as `shaping` does and give it `flux` [Wb]. They fall short
   * where the ratings would leave only coils that spoil the shape.
   */
  swungTo(flux: number, shaping: Float64Array): Float64Array {
    const wanted = flux - this.fluxOf(shaping);
    const rated = this.#fit((circuit, k) => {
      const { min, max } = currentRange(circuit, SWING_SHARE);
      return { min: Math.min(min - shaping[k], 0), max: Math.max(max - shaping[k], 0) };
    });
    const unrated = this.#fit(() => ({ min: -Infinity, max: Infinity }));
    const allowed = this.#unevenness(this.#swing(unrated, 1)) + MAX_ADDED_UNEVENNESS;
    let swing = this.#swing(rated, wanted);
    for (let share = 1; share > 0 && this.#unevenness(swing) > allowed;) {
      share = Math.max(share - RETREAT, 0);
      swing = this.#swing(rated, share * wanted);
    }
    addScaled(swing, 1, shaping);
    return swing;
  }

  #fit(rangeOf: (circuit: Circuit, index: number) => Range): BoundedLeastSquares {
    const ranges = this.#circuits.map((circuit, k) =>
      this.#idle.includes(circuit.name) ? { min: 0, max: 0 } : rangeOf(circuit, k),
    );
    return new BoundedLeastSquares(this.#rows, this.#damping, ranges);
  }

  /** The currents [A] that add this flux [Wb] most evenly. */
  #swing(fit: BoundedLeastSquares, flux: number): Float64Array {
    let currents: Float64Array = new Float64Array(this.#circuits.length);
    let asked = 0;
    for (let pass = 0; pass < PASSES; pass++) {
      asked += flux - this.fluxOf(currents);
      currents = fit.solve(tabulate(this.#rows.length, () => asked));
    }
    return currents;
  }

  /** The root mean square of the flux's departure from its mean on the boundary, relative to that mean. */
  #unevenness(currents: Float64Array): number {
    const mean = this.fluxOf(currents);
    const departures = this.#rows.map((row) => dot(row, currents) / mean - 1);
    return Math.hypot(...departures) / Math.sqrt(departures.length);
  }
}
