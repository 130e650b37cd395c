/** The currents of all conductors through a whole pulse, for a plasma whose own current is known. */
import { CircuitStep } from '../conductors/circuits.ts';
import type { CircuitUse } from '../inverse/shapeFit.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { ratedCurrent } from '../machine/ratings.ts';
import { fitChain, type Term } from '../numerics/chainFit.ts';
import { addScaled, clamp, dot, largestDifference, scaled, tabulate } from '../numerics/vectors.ts';
import type { Slice } from './slices.ts';
import { type WallMode, wallModes } from './wallModes.ts';

export interface SupplyUse extends CircuitUse {
  /** The greatest voltage that the plan may ask for [V]. */
  maxVoltage: number;
}

export interface PlannedSlice {
  /** A vector of currents as `ConductorField` describes it, with the eddy currents [A]. */
  currents: Float64Array;
  /** The mean voltage of each circuit since the slice before [V]. */
  voltages: Float64Array;
  /** The flux [Wb/rad] that the coils fail to swing, but for one constant of the whole pulse. */
  missingFlux: number;
}

/** The weights, beside the shape's errors, of the boundary's flux, a passed rating, a change by a whole rating, and two equations. */
const WEIGHT = { level: 0.7, rating: 1, change: 0.02, sameConstant: 100, induction: 100 };
/**
 * Flux that the coils could swing only by spoiling the shape is given up at this cost. It is linear,
 * so a pulse that has enough flux gives up none, even where the transformer's stray field bends the shape a little.
 */
const SLIP_COST = 0.3;
/**
 * The fit itself knows at most so many modes of the wall, which last for at least this share of the
 * pulse. Iterating on those would converge slowly, or not at all.
 */
const SLOW_MODES = { most: 10, share: 0.005 };
/** The other eddy currents are found from the last fit, until no coil moves by this share of its rating. */
const EDDY_PASSES = { most: 6, tolerance: 3e-3 };

/**
 * Fits the whole pulse at once. The unknowns of a slice are its coil currents, as shares of their
 * ratings, what they induce in the wall's slow modes, as shares of the greatest plasma current, and
 * the constant of the flux, which is how far the transformer is charged at the start.
 */
export class CoilPlanner {
  readonly #model: MachineModel;
  readonly #uses: SupplyUse[];
  readonly #scales: number[];
  readonly #modes: WallMode[];
  readonly #steps = new Map<string, CircuitStep>();
  #unknowns?: Float64Array[];

  constructor(model: MachineModel, uses: SupplyUse[], slices: Slice[]) {
    this.#model = model;
    this.#uses = uses;
    this.#modes = wallModes(model, SLOW_MODES.share * slices.at(-1)!.time, SLOW_MODES.most);
    const peak = Math.max(...slices.map(({ ip }) => ip));
    this.#scales = [...model.machine.circuits.map(ratedCurrent), ...this.#modes.map(() => peak)];
  }

  /** A later call starts from this one's result. */
  plan(slices: Slice[]): PlannedSlice[] {
    const own = slices.map(({ errors, plasma: { equilibrium } }) => {
      const measures = errors.of(equilibrium.psi);
      addScaled(measures, -1, errors.ofCurrents(equilibrium.currents));
      return measures;
    });
    const fluxUnit = Math.max(...slices.map(({ errors }) => 1 / errors.perFlux));
    let x = this.#unknowns ?? slices.map(() => new Float64Array(this.#scales.length + 1));
    let currents = this.#withEddies(slices, x);
    for (let pass = 0; pass < EDDY_PASSES.most; pass++) {
      const eddies = currents.map((all, t) => this.#otherEddies(all, x[t]));
      const induced = this.#voltages(slices, eddies);
      const terms = slices.map((slice, t) => [
        ...this.#plasmaTerms(slice, own[t], eddies[t], fluxUnit),
        ...this.#currentTerms(t > 0 ? Math.abs(x[t].at(-1)! - x[t - 1].at(-1)!) : undefined),
        ...(t > 0 ? this.#voltageTerms(slice.time - slices[t - 1].time, induced[t]) : []),
        ...this.#modeTerms(t > 0 ? slice.time - slices[t - 1].time : undefined),
      ]);
      const fitted = fitChain(terms, x, EDDY_PASSES.tolerance);
      const change = Math.max(...fitted.map((vector, t) => largestDifference(vector, x[t])));
      x = fitted;
      currents = this.#withEddies(slices, x);
      if (change < EDDY_PASSES.tolerance) break;
    }
    this.#unknowns = x;
    const voltages = this.#voltages(slices, currents);
    return slices.map(({ errors, drivingFlux }, t) => ({
      currents: currents[t],
      voltages: voltages[t],
      missingFlux:
        (own[t].at(-1)! + dot(errors.rows.at(-1)!, currents[t])) / errors.perFlux - drivingFlux,
    }));
  }

  /** A row of factors per ampere of each conductor, as one for the unknowns. */
  #row(perAmpere: Float64Array, ofConstant = 0): Float64Array {
    const coils = this.#uses.length;
    return Float64Array.of(
      ...this.#scales.map(
        (scale, k) =>
          scale * (k < coils ? perAmpere[k] : dot(this.#modes[k - coils].currents, perAmpere)),
      ),
      ofConstant,
    );
  }

  #unit(unknown: number, weight: number): Float64Array {
    return new Float64Array(this.#scales.length + 1).with(unknown, weight);
  }

  /** The eddy currents that the unknowns do not account for. */
  #otherEddies(all: Float64Array, unknowns: Float64Array): Float64Array {
    const coils = this.#uses.length;
    const eddies = all.slice().fill(0, 0, coils);
    for (const [m, { currents }] of this.#modes.entries()) {
      const amplitude = unknowns[coils + m] * this.#scales[coils + m];
      addScaled(eddies, -amplitude, currents);
    }
    return eddies;
  }

  /** Each mode starts at 0, and then obeys (1 + Δt/τ) u = u₀ − Σ induced · ΔI. */
  #modeTerms(dt?: number): Term[] {
    const coils = this.#uses.length;
    return this.#modes.map(({ decayTime, induced }, m) => {
      const own = coils + m;
      const now = this.#unit(own, WEIGHT.induction);
      if (dt === undefined) return { now, min: 0, max: 0 };
      const weight = WEIGHT.induction / (1 + dt / decayTime);
      const before = this.#unit(own, -weight);
      for (let k = 0; k < coils; k++) {
        now[k] = (weight * induced[k] * this.#scales[k]) / this.#scales[own];
        before[k] = -now[k];
      }
      return { now, before, min: 0, max: 0 };
    });
  }

  #plasmaTerms(
    { errors, drivingFlux }: Slice,
    own: Float64Array,
    eddies: Float64Array,
    fluxUnit: number,
  ): Term[] {
    const given = errors.ofCurrents(eddies);
    addScaled(given, 1, own);
    const equal = (now: Float64Array, value: number): Term => ({ now, min: value, max: value });
    const { rows, perFlux } = errors;
    const level = rows.length - 1;
    return [
      ...rows.slice(0, level).map((row, k) => equal(this.#row(row), -given[k])),
      equal(
        scaled(this.#row(rows[level], -perFlux * fluxUnit), WEIGHT.level),
        WEIGHT.level * (perFlux * drivingFlux - given[level]),
      ),
    ];
  }

  /** @param slip How far the constant has moved since the slice before, if there is one. */
  #currentTerms(slip?: number): Term[] {
    const unchanged = (k: number, weight: number): Term[] =>
      slip !== undefined
        ? [{ now: this.#unit(k, weight), before: this.#unit(k, -weight), min: 0, max: 0 }]
        : [];
    return [
      ...this.#uses.flatMap(({ cost, range }, k) => {
        const scale = this.#scales[k];
        return [
          { now: this.#unit(k, cost * scale), min: 0, max: 0 },
          {
            now: this.#unit(k, WEIGHT.rating),
            min: (WEIGHT.rating * range.min) / scale,
            max: (WEIGHT.rating * range.max) / scale,
          },
          ...unchanged(k, WEIGHT.change),
        ];
      }),
      ...unchanged(
        this.#scales.length,
        Math.min(WEIGHT.sameConstant, Math.sqrt(SLIP_COST / (slip ?? 0))),
      ),
    ];
  }

  /** V = M ΔI/Δt + R I + what the plasma and the eddy currents induce. */
  #voltageTerms(dt: number, induced: Float64Array): Term[] {
    const { count, inductance, resistance } = this.#model.circuits;
    return this.#uses.flatMap(({ maxVoltage }, k) => {
      if (maxVoltage === Infinity) return [];
      const weight = WEIGHT.rating / maxVoltage;
      const before = scaled(
        this.#row(inductance.subarray(k * count, (k + 1) * count)),
        -weight / dt,
      );
      const now = scaled(before, -1);
      now[k] += weight * resistance[k] * this.#scales[k];
      const [min, max] = [-maxVoltage, maxVoltage].map((volts) => weight * (volts - induced[k]));
      return { now, before, min, max };
    });
  }

  #voltages(slices: Slice[], currents: Float64Array[]): Float64Array[] {
    const { circuits } = this.#model;
    const fluxes = slices.map(({ plasma }, t) =>
      circuits.linkedFlux(currents[t], plasma.equilibrium.coupling),
    );
    return slices.map(({ time }, t) =>
      tabulate(
        this.#uses.length,
        (k) =>
          circuits.resistance[k] * currents[t][k] +
          (t > 0 ? (fluxes[t][k] - fluxes[t - 1][k]) / (time - slices[t - 1].time) : 0),
      ),
    );
  }

  /** The pulse starts without eddy currents, as a run does. */
  #withEddies(slices: Slice[], x: Float64Array[]): Float64Array[] {
    const { circuits, field } = this.#model;
    const all: Float64Array[] = [];
    for (const [t, { time, plasma }] of slices.entries()) {
      const supplied = tabulate(field.size, (k) => {
        const range = this.#uses[k]?.range;
        // The fit passes a rating by a little where much depends on it.
        return range ? clamp(x[t][k] * this.#scales[k], range.min, range.max) : 0;
      });
      if (t === 0) {
        all.push(supplied);
        continue;
      }
      const last = slices[t - 1];
      const coupling = last.plasma.equilibrium.coupling.slice();
      addScaled(coupling, -1, plasma.equilibrium.coupling);
      const flux = circuits.linkedFlux(all[t - 1], coupling);
      all.push(this.#step(time - last.time).solve(flux, supplied));
    }
    return all;
  }

  #step(dt: number): CircuitStep {
    const key = dt.toPrecision(6);
    const step =
      this.#steps.get(key) ?? new CircuitStep(this.#model.circuits, [...this.#uses.keys()], dt);
    this.#steps.set(key, step);
    return step;
  }
}
