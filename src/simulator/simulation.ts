import type { Flag } from '../model/simulation/flags.ts';
import type { SimulationInput, SimulationStep } from '../model/simulation/schema.ts';
import { InputError, orFailure, PlasmaFailure } from '../physics/errors.ts';
import { type LinearModel, linearModel } from '../physics/linear/linearModel.ts';
import type { MachineModel } from '../physics/machine/machineModel.ts';
import type { Snapshot, Targets } from '../physics/run/outputs.ts';
import type { Plasma } from '../physics/run/plasma.ts';
import { Run } from '../physics/run/run.ts';
import { configure } from './configure.ts';
import { checkContinuation, haveSameSettings, inheritedValues } from './continuation.ts';
import { controlsOf } from './controlsOf.ts';
import {
  explainDisruption,
  explainFailure,
  misplacedAxis,
  misplacedShape,
} from './explanations.ts';
import { type Moment, plasmaFlags, ratingFlags, saturationFlags } from './flags.ts';
import { stepReader, type StepValues, updated } from './schedule.ts';
import { withSensorNoise } from './sensorNoise.ts';
import { targetsOf } from './targets.ts';
import { warningsOf } from './warnings.ts';

/** `time` is in seconds. After a step that is not `ok`, the simulation is over. */
export type StepResult = { step: number; time: number } & (
  | { ok: true; snapshot: Snapshot; targets: Targets }
  | { ok: false; reason: string }
);

/**
 * A run in the terms of its input. A batch (see `scheduledSteps`) or an outside controller takes it a
 * step at a time. The input and the steps are as `readInput` and `readStep` give them.
 */
export class Simulation {
  /** The normalised toroidal-flux radius of the profiles' points. */
  readonly rho: Float64Array;
  /** The coordinates that the steps last gave for their profiles. */
  coordinates: number[] | undefined;
  readonly #input: SimulationInput;
  #run: Run;
  #readStep: (step: SimulationStep) => StepValues;
  readonly #warnings = new Map<string, string>();
  readonly #flags = new Map<string, Flag>();
  #values: StepValues = {};
  #nextStep = 0;
  /** The time of step 0 [s], which is not 0 if the run has taken over from one with another time step. */
  #timeOffset = 0;
  /** The last step that was `ok`. */
  #last: (Moment & { plasma: Plasma; snapshot: Snapshot; growthRate?: number }) | undefined;
  /** The simulation whose last step is to be the first of this one, until that step has been taken. */
  #origin: Simulation | undefined;
  #isLost = false;

  /** @throws InputError where the input does not suit the machine */
  constructor(model: MachineModel, input: SimulationInput) {
    const configuration = configure(model, input);
    this.rho = configuration.transport.grid.rho;
    this.#input = input;
    this.#run = new Run(model, configuration);
    this.#readStep = stepReader(this.rho);
  }

  /** What the simulation has noticed so far, each thing once. A disruption is a reason, and no warning. */
  get warnings(): string[] {
    const flags = this.flags.filter(({ kind }) => kind !== 'disruption');
    return [...this.#warnings.values(), ...flags.map(({ message }) => message)];
  }

  /** The limits that the run has reached so far, in order. */
  get flags(): Flag[] {
    return [...this.#flags.values()];
  }

  get nextStep(): number {
    return this.#nextStep;
  }

  /**
   * Starts at the last step of another simulation on the same model, which is used up by this. The
   * first step then has that number, and answers that state. With the same settings, the steps that
   * follow are exactly those that the other would have taken.
   *
   * @throws InputError if the input cannot go on from there
   */
  startFrom(origin: Simulation): void {
    const { step, time } = origin.#last!;
    checkContinuation(origin.#input, this.#input);
    this.#origin = origin;
    this.#nextStep = step;
    this.#timeOffset = time - step * this.#input.time_step;
    // A batch gives every value at every step, whereas a controller leaves out what it keeps.
    if (this.#input.steps) return;
    this.#values = inheritedValues(origin.#values, origin.#input, this.#input);
    if (origin.#input.steps) return;
    this.#readStep = origin.#readStep;
    this.coordinates = origin.coordinates;
  }

  /** Whether the last step has been taken, or the plasma is lost. */
  get isOver(): boolean {
    return this.#isLost || this.#nextStep >= this.#input.steps_num;
  }

  /**
   * Step 0 finds the starting equilibrium. A value that a later step leaves out keeps its last one.
   *
   * @throws InputError for a step out of order or after the end, which changes nothing
   */
  step(given: SimulationStep): StepResult {
    this.#checkOrder(given);
    const { step } = given;
    const time = this.#timeOffset + step * this.#input.time_step;
    this.#nextStep++;
    this.coordinates = given.external_profile_norm_coords ?? this.coordinates;
    this.#values = updated(this.#values, this.#readStep(given));
    const outcome =
      misplacedAxis(this.#run.context.model.grid, this.#values) ??
      misplacedShape(this.#run.context.model.grid, this.#values) ??
      (this.#origin ? this.#takeOver(this.#origin) : this.#solve({ step, time }));
    if (typeof outcome === 'string') {
      this.#isLost = true;
      return { step, time, ok: false, reason: outcome };
    }
    const { growthRate } = this.#run.stability;
    this.#last = { step, time, plasma: this.#run.plasma!, snapshot: outcome, growthRate };
    for (const [key, warning] of warningsOf(this.#run, this.#values))
      if (!this.#warnings.has(key)) this.#warnings.set(key, warning);
    const snapshot = withSensorNoise(outcome, this.#input, step);
    return { step, time, ok: true, snapshot, targets: targetsOf(this.#values, outcome) };
  }

  /** ψ [Wb/rad] of the last step that was `ok`, as [z][r] on the model's grid. */
  fluxMap(): Float64Array {
    return this.#run.fluxMap(this.#last?.plasma);
  }

  /** The linear model at the last step that was `ok`. @throws InputError if the plasma is too far gone */
  linearModel(): Moment & LinearModel {
    const { step, time, plasma, growthRate } = this.#last!;
    const linear = orFailure(() => linearModel(this.#run.context, plasma, growthRate));
    if (linear instanceof PlasmaFailure)
      throw new InputError(
        'step',
        `${step} has no linear model, since near that state ${linear.message}`,
      );
    return { step, time, ...linear };
  }

  #checkOrder({ step, signals }: SimulationStep): void {
    const { steps_num } = this.#input;
    if (this.#isLost)
      throw new InputError('step', `cannot be taken: the run ended at step ${this.#nextStep - 1}`);
    if (step >= steps_num)
      throw new InputError('step', `must be below steps_num, which is ${steps_num}`);
    if (step !== this.#nextStep)
      throw new InputError('step', `must be ${this.#nextStep}, the next one`);
    if (!signals && !this.#values.signals)
      throw new InputError('signals', `are required at step ${step}`);
  }

  #takeOver(origin: Simulation): Snapshot {
    this.#origin = undefined;
    if (haveSameSettings(origin.#input, this.#input)) this.#run = origin.#run;
    else this.#run.takeOver(origin.#run, controlsOf(this.#run.context, this.#values));
    return origin.#last!.snapshot;
  }

  /** Gives the step's snapshot, or the reason why it has none. */
  #solve(moment: Moment): Snapshot | string {
    const run = this.#run;
    const controls = controlsOf(run.context, this.#values);
    const outcome = orFailure(() => run.step(controls));
    this.#raise(saturationFlags(run.context, moment, run.saturations));
    const isLost = outcome instanceof PlasmaFailure;
    if (!isLost) this.#raise(ratingFlags(run.context, moment, outcome));
    // A plasma that is lost within a step may have passed a limit on its way.
    const reached = isLost ? run.lastSubstep(controls) : outcome;
    if (reached) this.#raise(plasmaFlags(run.context, moment, reached));
    const disruption = this.#flags.get('disruption');
    if (disruption) return explainDisruption(run, disruption.message);
    return isLost ? explainFailure(run, outcome) : outcome;
  }

  #raise(flags: Iterable<Flag>): void {
    for (const flag of flags) {
      const key = flag.kind + (flag.circuit ?? '');
      if (!this.#flags.has(key)) this.#flags.set(key, flag);
    }
  }
}
