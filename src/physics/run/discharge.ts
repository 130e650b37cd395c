import { CircuitStep } from '../conductors/circuits.ts';
import { TWO_PI } from '../constants.ts';
import { artificialFields } from '../control/artificialFields.ts';
import { hindersVerticalFeedback } from '../control/controlCoils.ts';
import type { Controller } from '../control/controller.ts';
import { PositionFeedback } from '../control/positionFeedback.ts';
import { Evolution } from '../equilibrium/evolution.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import type { Saturation } from '../machine/ratings.ts';
import { addScaled, total } from '../numerics/vectors.ts';
import { carriedOver, currentProfileOf, frozenFluxChange } from '../transport/coupling.ts';
import { geometryOf } from '../transport/geometry.ts';
import { volumeAverage } from '../transport/profiles.ts';
import { type Imposed, transportStep, withImposed } from '../transport/transportStep.ts';
import { type RunContext, toroidalFieldOf, vacuumF } from './context.ts';
import { blendControls, type Controls, transportDrive } from './controls.ts';
import type { FluxAccount, Plasma } from './plasma.ts';
import type { StaticPlasma } from './staticPlasma.ts';
import { operatingPoint, type VerticalStability } from './verticalStability.ts';

/** Backward Euler overstates a growth rate γ by about γ dt/2, so a free plasma keeps γ dt below this. */
const MAX_GROWTH = 0.125;
/** A substep that fails is halved at most this many times. */
const MAX_HALVINGS = 5;
const MAX_SUBSTEPS = 1024;
/** A plasma with less than this share of its starting cross-section counts as lost. */
const MIN_AREA = 0.15;
/** Each step corrects this share of the flux error. */
const FLUX_CORRECTION = 0.3;

/** A plasma that moves through time. Each step solves transport on the old surfaces, then the new equilibrium. */
export class Discharge {
  readonly start: Plasma;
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

  constructor(
    context: RunContext,
    timeStep: number,
    start: StaticPlasma,
    stability: VerticalStability,
  ) {
    this.start = start;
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

  /** Takes one time step, in as many substeps as it needs. @throws PlasmaFailure */
  advance(previous: Controls, next: Controls): void {
    const from = this.#startingControls(previous, next);
    this.saturations = [];
    this.meanCurrents = new Float64Array(this.#context.model.field.size);
    this.#isFeedbackHindered = false;
    let halvings = 0;
    for (let done = 0, count = 0; done < 1; count++) {
      if (count === MAX_SUBSTEPS)
        throw new PlasmaFailure(
          `time_step is too long for the vertical instability, even in ${count} parts`,
        );
      let share = this.#longestShare(next) / 2 ** halvings;
      while (done % share !== 0) share /= 2;
      const failure = orFailure(() =>
        this.#substep(blendControls(from, next, done + share), share),
      );
      if (failure) {
        if (++halvings > MAX_HALVINGS) throw failure;
        continue;
      }
      done += share;
      if (total(this.plasma.geometry.area) < MIN_AREA * total(this.start.geometry.area))
        throw new PlasmaFailure(
          `its cross-section has shrunk below ${100 * MIN_AREA} % of the starting one`,
        );
      if (this.#stability.follow(this.plasma)) this.#tune();
    }
  }

  /** A value that is imposed for the first time moves there from where the plasma is. */
  #startingControls(previous: Controls, next: Controls): Controls {
    const { configuration, supplies } = this.#context;
    const { ip, topology } = this.plasma.equilibrium;
    return {
      ...previous,
      demands: supplies.startingDemands(previous.demands, next.demands),
      plasmaCurrent: previous.plasmaCurrent ?? ip,
      toroidalField: toroidalFieldOf(configuration, previous),
      axis: { r: previous.axis.r ?? topology.axis.r, z: previous.axis.z ?? topology.axis.z },
    };
  }

  /** A controller keeps its old gains if the plasma is too far gone to be linearised. */
  #tune(): void {
    const linearisation = {
      point: operatingPoint(this.#context, this.plasma),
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

  /** A substep that fails changes nothing. */
  #substep(controls: Controls, share: number): undefined {
    const { model, configuration, supplies } = this.#context;
    const { plasma } = this;
    const { plasmaCurrent } = controls;
    const step = this.#circuitStep(share);
    const before = plasma.equilibrium;
    const drive = transportDrive(controls);
    drive.imposed = this.#withFixedProfiles(drive.imposed);
    const { profiles, balance } = transportStep(
      plasma,
      configuration.transport.model,
      drive,
      plasmaCurrent ?? before.ip,
      step.dt,
    );

    const at = { step, before, controls };
    const constraints = this.#controllers.map((controller) => controller.constraints(at));
    const supplied = supplies.steadyCurrents(controls.demands);
    for (const controller of this.#controllers) controller.addOffsets?.(supplied);
    const equilibrium = this.#evolution.solveNext(currentProfileOf(plasma.geometry, profiles), {
      step,
      supplied,
      voltages: supplies.appliedVoltages(supplied),
      ip: plasmaCurrent ?? {
        resistance: () => balance.ohmic.resistance,
        drive: balance.ohmic.drive - (FLUX_CORRECTION * this.#fluxError) / step.dt,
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

    this.#evolution.accept(equilibrium, step.dt);
    let first = 0;
    for (const [k, controller] of this.#controllers.entries()) {
      const end = first + constraints[k].length;
      controller.accept?.(at, equilibrium, equilibrium.efforts.subarray(first, end));
      first = end;
    }
    const carried = withImposed(
      geometry,
      carriedOver(profiles, plasma.geometry, geometry),
      drive.imposed,
    );
    const voltage = balance.ohmic.resistance * equilibrium.ip - balance.ohmic.drive;
    const shortfall =
      TWO_PI * frozenFluxChange(carried, plasma.geometry, geometry) + voltage * step.dt;
    this.#fluxError = plasmaCurrent === undefined ? this.#fluxError + shortfall : 0;
    this.flux = {
      consumed: this.flux.consumed + voltage * step.dt,
      imposed: this.flux.imposed + (plasmaCurrent === undefined ? 0 : shortfall),
    };
    addScaled(this.meanCurrents, share, equilibrium.currents);
    this.saturations.push(...(equilibrium.saturations ?? []));
    this.plasma = { equilibrium, geometry, profiles: carried, balance };
  }
}
