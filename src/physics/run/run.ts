import { carriedEfforts } from '../control/controlCoils.ts';
import { DelayLine } from '../control/delayLine.ts';
import { TargetFeedback } from '../control/targetFeedback.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import { byRows } from '../grid/grid.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import type { Saturation } from '../machine/ratings.ts';
import type { RunConfiguration } from './configuration.ts';
import { createContext, type RunContext } from './context.ts';
import type { Controls } from './controls.ts';
import { Discharge } from './discharge.ts';
import type { Snapshot } from './outputs.ts';
import type { Plasma } from './plasma.ts';
import { snapshotOf } from './snapshot.ts';
import { type StaticPlasma, staticPlasma } from './staticPlasma.ts';
import { VerticalStability } from './verticalStability.ts';

/** One simulation, which is taken a step at a time. */
export class Run {
  readonly context: RunContext;
  readonly stability: VerticalStability;
  /** The evolving plasma, once step 0 has found it. A static run has none. */
  discharge: Discharge | undefined;
  /** Whether the feedback had to correct the demands of step 0 to hold a plasma. */
  startedWithCorrection = false;
  readonly #targetFeedback: TargetFeedback | undefined;
  #stepsTaken = 0;
  #staticSaturations: Saturation[] = [];
  #delayedDemands: DelayLine | undefined;
  /** The plasma and the controls of the last step that succeeded. */
  #last: { plasma: Plasma; controls: Controls } | undefined;

  constructor(model: MachineModel, configuration: RunConfiguration) {
    this.context = createContext(model, configuration);
    this.stability = new VerticalStability(this.context);
    const { timing } = configuration;
    if (timing.kind === 'evolving')
      this.#targetFeedback = new TargetFeedback(this.context, timing.timeStep);
  }

  /** The supplies that were at a rating during the last step, even if it failed. */
  get saturations(): Saturation[] {
    return [...this.#staticSaturations, ...(this.discharge?.saturations ?? [])];
  }

  /**
   * The first step finds the starting equilibrium, and each later one advances it.
   *
   * @throws PlasmaFailure, after which the run cannot go on
   */
  step(asked: Controls): Snapshot {
    const corrected = this.#targetFeedback?.corrected(asked) ?? asked;
    const controls = { ...corrected, demands: this.#delayed(corrected.demands) };
    const before = this.discharge && {
      equilibrium: this.discharge.plasma.equilibrium,
      flux: this.discharge.flux,
    };
    const plasma = this.discharge
      ? this.#advance(this.discharge, controls)
      : this.#solveStatic(controls);
    const snapshot = snapshotOf(this.context, plasma, {
      controls,
      growthRate: this.stability.growthRate,
      flux: this.discharge?.flux,
      meanCurrents: before && this.discharge?.meanCurrents,
      before,
    });
    this.#targetFeedback?.observe(plasma, asked);
    this.#last = { plasma, controls };
    this.#stepsTaken++;
    return snapshot;
  }

  /**
   * Takes the plasma and the eddy currents of another run's last step in place of a first step.
   *
   * @param asked What is asked at that step, in the terms of this run.
   */
  takeOver(other: Run, asked: Controls): void {
    const { configuration } = this.context;
    if (other.#targetFeedback) this.#targetFeedback?.takeOver(other.#targetFeedback);
    const controls = this.#targetFeedback?.corrected(asked) ?? asked;
    const plasma: StaticPlasma = other.plasma!;
    this.#last = { plasma, controls };
    this.#stepsTaken = other.#stepsTaken;
    this.#delayed(controls.demands);
    this.stability.follow(plasma);
    if (configuration.timing.kind === 'static') return;
    const efforts = other.discharge?.feedback.efforts ?? plasma.feedbackEfforts;
    const start = {
      ...plasma,
      feedbackEfforts: carriedEfforts(other.context.configuration, configuration, efforts),
    };
    this.discharge = new Discharge(
      this.context,
      configuration.timing.timeStep,
      start,
      this.stability,
    );
    if (other.discharge) this.discharge.flux = other.discharge.flux;
  }

  /** The last substep that a discharge took, if it lies inside a step that then failed. */
  lastSubstep(controls: Controls): Snapshot | undefined {
    const plasma = this.discharge?.plasma;
    if (!plasma || plasma === this.#last?.plasma) return undefined;
    const snapshot = orFailure(() => snapshotOf(this.context, plasma, { controls }));
    return snapshot instanceof PlasmaFailure ? undefined : snapshot;
  }

  /** The plasma of the last step that succeeded. */
  get plasma(): Plasma | undefined {
    return this.#last?.plasma;
  }

  /** ψ [Wb/rad] of one of the run's plasmas, as [z][r] on the model's grid. */
  fluxMap(plasma: Plasma | undefined): Float64Array {
    if (!plasma) throw new Error('The run has no equilibrium yet.');
    const { solver, model, configuration } = this.context;
    const sign = Math.sign(configuration.initial.plasmaCurrent);
    return byRows(model.grid, solver.fluxMap(plasma.equilibrium), sign);
  }

  /** The demands that reach the supplies in this step. */
  #delayed(demands: Float64Array): Float64Array {
    const { timing, supplyDelay } = this.context.configuration;
    if (timing.kind === 'static') return demands;
    this.#delayedDemands?.push(timing.timeStep, demands);
    this.#delayedDemands ??= new DelayLine(supplyDelay, demands);
    return this.#delayedDemands.output();
  }

  #advance(discharge: Discharge, controls: Controls): Plasma {
    this.#staticSaturations = [];
    const { timing, initial } = this.context.configuration;
    const isFixed = timing.kind === 'evolving' && this.#stepsTaken <= timing.fixedCurrentSteps;
    const plasmaCurrent =
      controls.plasmaCurrent ?? (isFixed ? Math.abs(initial.plasmaCurrent) : undefined);
    discharge.advance(this.#last!.controls, { ...controls, plasmaCurrent });
    return discharge.plasma;
  }

  #solveStatic(controls: Controls): Plasma {
    const {
      supplies,
      configuration: { timing },
    } = this.context;
    const steady = supplies.steadyCurrents(controls.demands);
    this.#staticSaturations = supplies.withinRatings(steady).saturations;
    const plasma = staticPlasma(this.context, controls, this.#last?.plasma.equilibrium);
    this.stability.follow(plasma);
    if (timing.kind === 'evolving') {
      this.startedWithCorrection = plasma.feedbackEfforts !== undefined;
      this.discharge = new Discharge(this.context, timing.timeStep, plasma, this.stability);
    }
    return plasma;
  }
}
