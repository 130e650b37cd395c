import { carriedEfforts } from '../control/controlCoils.ts';
import { DelayLine } from '../control/delayLine.ts';
import { TargetFeedback } from '../control/targetFeedback.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import { byRows } from '../grid/grid.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import type { Saturation } from '../machine/ratings.ts';
import type { RunConfiguration } from './configuration.ts';
import { createContext, type RunContext } from './context.ts';
import { blendControls, type Controls } from './controls.ts';
import { Discharge } from './discharge.ts';
import type { Snapshot } from './outputs.ts';
import type { Plasma } from './plasma.ts';
import { snapshotOf } from './snapshot.ts';
import { type StaticPlasma, staticPlasma } from './staticPlasma.ts';
import { VerticalStability } from './verticalStability.ts';

/** The plasma at the end of a step, and the controls that then act on it, after feedback and delay. */
interface Reached {
  plasma: Plasma;
  controls: Controls;
}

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
  /** The last step that succeeded, with what was asked of it. */
  #last: (Reached & { asked: Controls }) | undefined;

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
    const before = this.discharge && {
      equilibrium: this.discharge.plasma.equilibrium,
      flux: this.discharge.flux,
    };
    const { plasma, controls } = this.discharge
      ? this.#advance(this.discharge, asked)
      : this.#solveStatic(asked);
    const snapshot = snapshotOf(this.context, plasma, {
      controls,
      growthRate: this.stability.growthRate,
      flux: this.discharge?.flux,
      meanCurrents: before && this.discharge?.meanCurrents,
      before,
    });
    this.#last = { plasma, asked, controls };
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
    const plasma: StaticPlasma = other.plasma!;
    this.#last = { plasma, asked, controls: this.#applied(asked, 1) };
    this.#stepsTaken = other.#stepsTaken;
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

  /** The controls that reach the machine this share of a time step after the last ones. */
  #applied(asked: Controls, share: number): Controls {
    const { timing, supplyDelay } = this.context.configuration;
    if (timing.kind === 'static') return asked;
    const corrected = this.#targetFeedback!.corrected(asked);
    this.#delayedDemands?.push(share * timing.timeStep, corrected.demands);
    this.#delayedDemands ??= new DelayLine(supplyDelay, corrected.demands);
    return { ...corrected, demands: this.#delayedDemands.output() };
  }

  /** A long step is taken in parts, so that the feedback on the targets keeps its own pace. */
  #advance(discharge: Discharge, asked: Controls): Reached {
    const { timing, initial } = this.context.configuration;
    const feedback = this.#targetFeedback!;
    const isFixed = timing.kind === 'evolving' && this.#stepsTaken <= timing.fixedCurrentSteps;
    const fixedCurrent = isFixed ? Math.abs(initial.plasmaCurrent) : undefined;
    const from = discharge.startingControls(this.#last!.asked, asked);
    const share = feedback.shareOfStep(discharge.plasma, asked);
    let { controls } = this.#last!;
    this.#staticSaturations = [];
    discharge.beginStep();
    for (let done = share; done <= 1; done += share) {
      const wanted = blendControls(from, asked, done);
      const previous = controls;
      controls = this.#applied(wanted, share);
      const plasmaCurrent = controls.plasmaCurrent ?? fixedCurrent;
      discharge.advance(previous, { ...controls, plasmaCurrent }, share);
      feedback.observe(discharge.plasma, wanted);
    }
    return { plasma: discharge.plasma, controls };
  }

  #solveStatic(asked: Controls): Reached {
    const controls = this.#applied(asked, 1);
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
    this.#targetFeedback?.observe(plasma, asked);
    return { plasma, controls };
  }
}
