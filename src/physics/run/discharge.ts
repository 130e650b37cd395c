import { CircuitStep } from '../conductors/circuits.ts';
import { TWO_PI } from '../constants.ts';
import { artificialFields } from '../control/artificialFields.ts';
import { hindersVerticalFeedback } from '../control/controlCoils.ts';
import type { Controller } from '../control/controller.ts';
import { PositionFeedback } from '../control/positionFeedback.ts';
import { Evolution } from '../equilibrium/evolution.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import type { Saturation } from '../machine/ratings.ts';
import { addScaled, between, total } from '../numerics/vectors.ts';
import { advanceTransport } from '../transport/advance.ts';
import {
  carriedOver,
  currentProfileOf,
  electronCount,
  frozenFluxChange,
} from '../transport/coupling.ts';
import { type Imposed, type TransportDrive, withImposed } from '../transport/drive.ts';
import { geometryOf } from '../transport/geometry.ts';
import { volumeAverage } from '../transport/profiles.ts';
import { type RunContext, toroidalFieldOf, vacuumF } from './context.ts';
import { blendControls, type Controls, transportDrive } from './controls.ts';
import type { FluxAccount, Plasma } from './plasma.ts';
import { equilibriumChange, profileChange } from './plasmaChange.ts';
import type { StaticPlasma } from './staticPlasma.ts';
import { operatingPoint, type VerticalStability } from './verticalStability.ts';

/** Backward Euler overstates a growth rate γ by about γ dt/2, so a free plasma keeps γ dt below this. */
const MAX_GROWTH = 1 / 32;
/** A substep that fails is halved at most this many times. */
const MAX_HALVINGS = 5;
const MAX_SUBSTEPS = 4096;
/** A substep in which the plasma changes too much is halved, down to this share of the time step. */
const MIN_SMOOTH_SHARE = 1 / 256;
/** A plasma with less than this share of its starting cross-section counts as lost. */
const MIN_AREA = 0.15;
/** Each step corrects this share of the flux error. */
const FLUX_CORRECTION = 0.3;

/** A plasma that moves through time. Each step solves transport on the old surfaces, then the new equilibrium. */
export class Discharge {
  readonly start: Plasma;
  /** The vertical growth rate of that plasma [1/s], if it has one. */
  readonly startingGrowthRate: number | undefined;
  readonly feedback: PositionFeedback;
  /** The plasma after the last substep that succeeded. */
  plasma: Plasma;
  /** The supplies that were at a rating during the last step, once for each substep. */
  saturations: Saturation[] = [];
  /** The mean of each current over the last step [A], as its substeps' circuit equations count it. */
  meanCurrents = new Float64Array();
  flux: FluxAccount = { consumed: 0, imposed: 0 };
  readonly #context: RunContext;
  readonly #timeStep: number;
  readonly #stability: VerticalStability;
  readonly #evolution: Evolution;
  readonly #controllers: Controller[];
  /** The circuit equations of a substep, by the share of a time step that it spans. */
  readonly #circuitSteps = new Map<number, CircuitStep>();
  /**
   * The plasma's circuit equation holds at fixed points in space, and Ohm's law on the moving
   * surfaces. The flux between the two [Wb] is measured after each step and corrected in the next ones.
   */
  #fluxError = 0;
  /** Whether a supply of the vertical feedback has saturated in this step, so that the plasma may run away. */
  #isFeedbackHindered = false;
  /** The longest share of a time step over which the plasma has lately changed little enough. */
  #smoothShare = 1;

  constructor(
    context: RunContext,
    timeStep: number,
    start: StaticPlasma,
    stability: VerticalStability,
  ) {
    this.start = start;
    this.startingGrowthRate = stability.growthRate;
    this.plasma = start;
    this.#context = context;
    this.#timeStep = timeStep;
    this.#stability = stability;
    this.#evolution = new Evolution(context.solver, start.equilibrium);
    this.feedback = new PositionFeedback(
      context,
      timeStep,
      start.equilibrium,
      start.feedbackEfforts,
    );
    this.#controllers = [this.feedback, artificialFields(context)];
    this.#tune();
  }

  beginStep(): void {
    this.saturations = [];
    this.meanCurrents = new Float64Array(this.#context.model.field.size);
  }

  /**
   * Goes from one moment's controls to the next's, in as many substeps as that needs.
   *
   * @param length The share of a time step between them, which is a power of two.
   * @throws PlasmaFailure
   */
  advance(previous: Controls, next: Controls, length: number): void {
    const from = this.startingControls(previous, next);
    this.#isFeedbackHindered = false;
    let halvings = 0;
    let failedShare = Infinity;
    for (let done = 0, count = 0; done < length; count++) {
      if (count === MAX_SUBSTEPS)
        throw new PlasmaFailure(
          `time_step is too long for the vertical instability, even in ${count} parts`,
        );
      let share = Math.min(length, this.#longestShare(next), failedShare / 2, this.#smoothShare);
      while (done % share !== 0) share /= 2;
      const controlsAt = (fraction: number): Controls =>
        blendControls(from, next, (done + fraction * share) / length);
      const isTaken = orFailure(() => this.#substep(controlsAt, share));
      if (isTaken instanceof PlasmaFailure) {
        if (++halvings > MAX_HALVINGS) throw isTaken;
        failedShare = share;
      }
      if (isTaken !== true) continue;
      done += share;
      if (total(this.plasma.geometry.area) < MIN_AREA * total(this.start.geometry.area))
        throw new PlasmaFailure(
          `its cross-section has shrunk below ${100 * MIN_AREA} % of the starting one`,
        );
      if (this.#stability.follow(this.plasma)) this.#tune();
    }
  }

  /** A value that is imposed for the first time moves there from where the plasma is. */
  startingControls(previous: Controls, next: Controls): Controls {
    const { configuration, supplies } = this.#context;
    const { equilibrium, geometry, profiles } = this.plasma;
    const { ip, topology } = equilibrium;
    return {
      ...previous,
      imposed: {
        ...previous.imposed,
        meanDensity: previous.imposed.meanDensity ?? volumeAverage(geometry, profiles.ne),
      },
      demands: supplies.startingDemands(previous.demands, next.demands),
      plasmaCurrent: previous.plasmaCurrent ?? ip,
      toroidalField: toroidalFieldOf(configuration, previous),
      axis: { r: previous.axis.r ?? topology.axis.r, z: previous.axis.z ?? topology.axis.z },
    };
  }

  /** A controller keeps its old gains if the plasma is too far gone to be linearised. */
  #tune(): void {
    const linearisation = {
      // Gains need no great accuracy, so they are found for p′ and FF′ of a fixed form, which is quicker.
      point: { ...operatingPoint(this.#context, this.plasma), currentLaw: undefined },
      growthRate: this.#stability.growthRate ?? 0,
      minorRadius: this.plasma.geometry.minorRadius,
    };
    for (const controller of this.#controllers) orFailure(() => controller.tune?.(linearisation));
  }

  /** The longest substep that follows the vertical instability, as a share of the time step and a power of two. */
  #longestShare(controls: Controls): number {
    const isHeld = this.#controllers.some((controller) => controller.holdsHeight(controls));
    if (isHeld && !this.#isFeedbackHindered) return 1;
    const { growthRate = 0 } = this.#stability;
    if (growthRate === Infinity)
      throw new PlasmaFailure(
        'it is vertically unstable, and no conductor is near enough to slow it',
      );
    return 2 ** -Math.max(Math.ceil(Math.log2((growthRate * this.#timeStep) / MAX_GROWTH)), 0);
  }

  /** Adds what the configuration keeps at its starting value to what the step imposes. */
  #withFixedProfiles(imposed: Imposed): Imposed {
    const { temperatures, density } = this.#context.configuration.transport;
    const { geometry, profiles } = this.start;
    const all = { ...imposed };
    if (temperatures === 'fixed') Object.assign(all, { te: profiles.te, ti: profiles.ti });
    if (density === 'fixed') all.ne = profiles.ne;
    if (density === 'fixedAverage' && !all.ne)
      all.meanDensity ??= volumeAverage(geometry, profiles.ne);
    return all;
  }

  #circuitStep(share: number): CircuitStep {
    const { model, supplies } = this.#context;
    const step =
      this.#circuitSteps.get(share) ??
      new CircuitStep(model.circuits, supplies.driven, share * this.#timeStep);
    this.#circuitSteps.set(share, step);
    return step;
  }

  /** What acts on transport at a fraction of the way through a substep of `dt` [s]. */
  #transportDrive(controls: Controls, fraction: number, dt: number): TransportDrive {
    const { equilibrium, profiles, balance } = this.plasma;
    const drive = transportDrive(controls, this.#context.configuration.transport.physics, {
      time: balance.time + fraction * dt,
      ip: controls.plasmaCurrent ?? between(profiles.enclosed.at(-1)!, equilibrium.ip, fraction),
    });
    drive.imposed = this.#withFixedProfiles(drive.imposed);
    return drive;
  }

  /** Whether a substep with this change, as `plasmaChange.ts` measures it, must be halved. */
  #isTooLong(share: number, change: number): boolean {
    if (change <= 1 || share <= MIN_SMOOTH_SHARE) return false;
    this.#smoothShare = share / 2;
    return true;
  }

  /**
   * A substep that fails, or that is too long, changes nothing.
   *
   * @returns whether it was taken
   */
  #substep(controlsAt: (fraction: number) => Controls, share: number): boolean {
    const controls = controlsAt(1);
    const { model, configuration, supplies } = this.#context;
    const { plasma } = this;
    const { plasmaCurrent } = controls;
    const step = this.#circuitStep(share);
    const before = plasma.equilibrium;
    const driveAt = (fraction: number): TransportDrive =>
      this.#transportDrive(controlsAt(fraction), fraction, step.dt);
    const { profiles, balance, pace, loop } = advanceTransport(plasma, driveAt, step.dt);
    const ownChange = profileChange(plasma, profiles);
    if (this.#isTooLong(share, ownChange)) return false;

    const at = { step, before, controls };
    const constraints = this.#controllers.map((controller) => controller.constraints(at));
    const supplied = supplies.steadyCurrents(controls.demands);
    for (const controller of this.#controllers) controller.addOffsets?.(supplied);
    const equilibrium = this.#evolution.solveNext(currentProfileOf(plasma.geometry, profiles), {
      step,
      supplied,
      voltages: supplies.appliedVoltages(supplied),
      ip: plasmaCurrent ?? {
        resistance: () => loop.resistance,
        drive: loop.drive - (FLUX_CORRECTION * this.#fluxError) / step.dt,
      },
      constraints: constraints.flat(),
      rated: supplies.rated,
    });
    this.#isFeedbackHindered ||= hindersVerticalFeedback(configuration, equilibrium.saturations);
    // A long implicit step would hold a plasma that the saturated supplies cannot.
    if (share > this.#longestShare(controls))
      throw new PlasmaFailure('the supplies of the vertical feedback have saturated');
    const geometry = geometryOf(
      model.domain,
      equilibrium,
      vacuumF(configuration, controls),
      configuration.transport.grid,
    );
    const change = Math.max(ownChange, equilibriumChange(plasma, geometry, equilibrium.ip));
    if (this.#isTooLong(share, change)) return false;
    if (change < 0.4 && share === this.#smoothShare) this.#smoothShare = Math.min(2 * share, 1);

    this.#evolution.accept(equilibrium, step.dt);
    let first = 0;
    for (const [k, controller] of this.#controllers.entries()) {
      const end = first + constraints[k].length;
      controller.accept?.(at, equilibrium, equilibrium.efforts.subarray(first, end));
      first = end;
    }
    const { imposed, physics } = driveAt(1);
    const moved = carriedOver(profiles, plasma.geometry, geometry);
    const carried = withImposed(geometry, moved, imposed, physics.composition);
    // The boundary scrapes particles off as it moves, and an imposed density puts them back.
    const remaining = electronCount(geometry, moved);
    balance.particleLoss += (electronCount(plasma.geometry, profiles) - remaining) / step.dt;
    balance.particleSource += (electronCount(geometry, carried) - remaining) / step.dt;
    const voltage = loop.resistance * equilibrium.ip - loop.drive;
    const shortfall =
      TWO_PI * frozenFluxChange(carried, plasma.geometry, geometry) + voltage * step.dt;
    this.#fluxError = plasmaCurrent === undefined ? this.#fluxError + shortfall : 0;
    this.flux = {
      consumed: this.flux.consumed + voltage * step.dt,
      imposed: this.flux.imposed + (plasmaCurrent === undefined ? 0 : shortfall),
    };
    addScaled(this.meanCurrents, share, equilibrium.currents);
    this.saturations.push(...(equilibrium.saturations ?? []));
    this.plasma = { equilibrium, geometry, profiles: carried, balance, pace };
    return true;
  }
}
