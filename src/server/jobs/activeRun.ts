/** A run with its output file. A simulator thread and `separatrix simulate` both drive this. */
import { OutputFile } from '../../data/output/outputFile.ts';
import { readInput, readStep } from '../../model/simulation/compiled.ts';
import type { Issue } from '../../model/simulation/findings.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import type { SimulationInput, SimulationStep } from '../../model/simulation/schema.ts';
import { MachineModel } from '../../physics/machine/machineModel.ts';
import { Simulation, type StepResult } from '../../simulator/simulation.ts';
import { scheduledSteps } from '../../simulator/schedule.ts';
import { InvalidInput, type Outcome, type RunSpec } from './protocol.ts';

let kept: { key: string; model: MachineModel } | undefined;

/** The tables take up to a second, and a controller in training starts the same machine again and again. */
function modelOf(machine: Machine, gridSize: number): MachineModel {
  const key = JSON.stringify([gridSize, machine]);
  if (kept?.key !== key) kept = { key, model: new MachineModel(machine, gridSize) };
  return kept.model;
}

function valid<T>({ value, issues }: { value?: T; issues: Issue[] }): T {
  if (!value) throw new InvalidInput(issues);
  return value;
}

export class ActiveRun {
  readonly input: SimulationInput;
  readonly run: Simulation;
  completed = 0;
  /** Spent in the solver on the latest step. */
  solverMs = 0;
  readonly #coilCount: number;
  readonly #warnings: Set<string>;
  readonly #output: OutputFile | undefined;
  #coordinates: number[] | undefined;
  #reason: string | undefined;
  #unrecorded: (StepResult & { ok: true }) | undefined;

  /** @throws InvalidInput or InputError */
  constructor({ machine, gridSize, inputText, stepped, outputPath, about }: RunSpec) {
    this.#coilCount = machine.circuits.length;
    const reading = readInput(JSON.parse(inputText), { coilCount: this.#coilCount, stepped });
    this.input = valid(reading);
    this.#warnings = new Set(reading.warnings);
    const model = modelOf(machine, gridSize);
    const run = (this.run = new Simulation(model, this.input));
    if (!outputPath) return;
    const { time_step, boundary_size: boundarySize } = this.input;
    const axes = { rho: run.rho, r: model.grid.r, z: model.grid.z, boundarySize };
    const description = { about, inputText, machine, isStatic: time_step === 0, ...axes };
    this.#output = new OutputFile(outputPath, description, () => run.fluxMap());
  }

  get warnings(): string[] {
    return [...this.#warnings, ...this.run.warnings];
  }

  /** Writes the latest step, if that is still to do. A controller gets its answer first. */
  record(): void {
    const result = this.#unrecorded;
    this.#unrecorded = undefined;
    if (result) this.#output?.add(result);
  }

  #take(step: SimulationStep): StepResult {
    this.record();
    const began = performance.now();
    const result = this.run.step(step);
    this.solverMs = performance.now() - began;
    if (!result.ok) this.#reason = `Step ${result.step}: ${result.reason}`;
    else {
      this.#unrecorded = result;
      this.completed++;
    }
    return result;
  }

  /** One step as an outside controller sends it. One that is refused changes nothing. */
  step(raw: unknown): StepResult {
    const context = {
      input: this.input,
      coilCount: this.#coilCount,
      coordinates: this.#coordinates,
    };
    const reading = readStep(raw, context);
    const step = valid(reading);
    const result = this.#take(step);
    this.#coordinates = step.external_profile_norm_coords ?? this.#coordinates;
    for (const warning of reading.warnings)
      if (this.#warnings.size < 100) this.#warnings.add(warning);
    return result;
  }

  /** Takes the input's own steps, and pauses after each so that the caller can report or stop. */
  *steps(): Generator<void> {
    for (const step of scheduledSteps(this.input)) {
      if (!this.#take(step).ok) return;
      yield;
    }
  }

  /** Closes the file with what was computed. `interruption` is the reason if steps were left. */
  finish(interruption?: string): Outcome {
    const reason = this.#reason ?? (this.run.isOver ? undefined : interruption);
    const outcome = { completed: this.completed, warnings: this.warnings, reason };
    this.record();
    this.#output?.close(outcome);
    return outcome;
  }
}
