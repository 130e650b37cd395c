import { byRows } from '../grid/grid.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import type { RunConfiguration } from './configuration.ts';
import { createContext, type RunContext } from './context.ts';
import type { Controls } from './controls.ts';
import { Discharge } from './discharge.ts';
import type { Snapshot } from './outputs.ts';
import type { Plasma } from './plasma.ts';
import { snapshotOf } from './snapshot.ts';
import { staticPlasma } from './staticPlasma.ts';
import { VerticalStability } from './verticalStability.ts';

/** One simulation, which is taken a step at a time. */
export class Run {
  readonly context: RunContext;
  readonly stability: VerticalStability;
  /** The evolving plasma, once step 0 has found it. A static run has none. */
  discharge: Discharge | undefined;
  /** Whether the feedback had to correct the demands of step 0 to hold a plasma. */
  startedWithCorrection = false;
  #stepsTaken = 0;
  /** The plasma and the controls of the last step that succeeded. */
  #last: { plasma: Plasma; controls: Controls } | undefined;

  constructor(model: MachineModel, configuration: RunConfiguration) {
    this.context = createContext(model, configuration);
    this.stability = new VerticalStability(this.context);
  }

  /**
   * The first step finds the starting equilibrium, and each later one advances it.
   *
   * @throws PlasmaFailure, after which the run cannot go on
   */
  step(controls: Controls): Snapshot {
    const before = this.discharge?.plasma.equilibrium;
    const plasma = this.discharge
      ? this.#advance(this.discharge, controls)
      : this.#solveStatic(controls);
    const snapshot = snapshotOf(this.context, plasma, {
      controls,
      growthRate: this.stability.growthRate,
      before,
    });
    this.#last = { plasma, controls };
    this.#stepsTaken++;
    return snapshot;
  }

  /** ψ [Wb/rad] of the last step that succeeded, as [z][r] on the model's grid. */
  fluxMap(): Float64Array {
    if (!this.#last) throw new Error('The run has no equilibrium yet.');
    const { solver, model, configuration } = this.context;
    const sign = Math.sign(configuration.initial.plasmaCurrent);
    return byRows(model.grid, solver.fluxMap(this.#last.plasma.equilibrium), sign);
  }

  #advance(discharge: Discharge, controls: Controls): Plasma {
    const { timing, initial } = this.context.configuration;
    const isFixed = timing.kind === 'evolving' && this.#stepsTaken <= timing.fixedCurrentSteps;
    const plasmaCurrent =
      controls.plasmaCurrent ?? (isFixed ? Math.abs(initial.plasmaCurrent) : undefined);
    discharge.advance(this.#last!.controls, { ...controls, plasmaCurrent });
    return discharge.plasma;
  }

  #solveStatic(controls: Controls): Plasma {
    const { timing } = this.context.configuration;
    const plasma = staticPlasma(this.context, controls, this.#last?.plasma.equilibrium);
    this.stability.follow(plasma);
    if (timing.kind === 'evolving') {
      this.startedWithCorrection = plasma.feedbackEfforts !== undefined;
      this.discharge = new Discharge(this.context, timing.timeStep, plasma, this.stability);
    }
    return plasma;
  }
}
