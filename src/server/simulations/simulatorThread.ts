/** This runs inside a simulator thread, which holds one run at a time. */
import { readFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { releaseProxy, type Remote } from 'comlink';
import type { FittedInput, ReplayInput } from '../../model/api/replay.ts';
import type { Design, DesignBasis } from '../../model/api/scenarios.ts';
import type { StepOutput } from '../../model/api/simulations.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { InputError } from '../../physics/errors.ts';
import type { Snapshot } from '../../physics/run/outputs.ts';
import { recompute } from '../../runs/history.ts';
import { InvalidInput } from '../../runs/invalidInput.ts';
import {
  modelOf,
  RecordedRun,
  type Outcome,
  type Progress,
  type RunSpec,
} from '../../runs/recordedRun.ts';
import { fitOn, replayOn } from '../../runs/replay.ts';
import { designWithAdvice, templateOn } from '../../runs/scenarios.ts';
import { type PointOutcome, runPoint } from '../../runs/sweepPoint.ts';
import type { Simulation } from '../../simulator/simulation.ts';
import { fitShot } from '../reconstructions/fitThread.ts';
import { heartbeat, isInterrupted } from '../threads/inThread.ts';

const PROGRESS_EVERY_MS = 500;

export interface StepRequest {
  /** The step as the controller sent it, which has not been checked yet. */
  raw: unknown;
  /** Whether to answer with the radial profiles too. */
  profiles: boolean;
  /** Whether to answer with the linear model too. */
  linearModel?: boolean;
}

type LinearModelRequest = Required<Pick<RunSpec, 'machine' | 'gridSize' | 'historyText'>> & {
  warnings: string[];
};

export interface StepAnswer {
  /** The `output` of the reply, already as JSON. */
  json: string;
  solverMs: number;
  isOver: boolean;
}

type ProgressListener = (progress: Progress) => void;

/** What a simulator thread can be asked to do, in the order of a run. */
export interface SimulatorFunctions {
  /** Returns the input's warnings. With an `inputPath`, the input is read from that file. */
  start(spec: RunSpec & { inputPath?: string }, onProgress?: ProgressListener): string[];
  step(request: StepRequest): StepAnswer;
  /** Takes all of the input's steps, unless the thread is interrupted. */
  runThrough(): void;
  finish(interruption?: string): Outcome;
  /** Gives the linear model at the last step of a history, as JSON. From here on, no call is part of a run. */
  linearise(request: LinearModelRequest): string;
  design(basis: DesignBasis, scenario: Scenario): Promise<Design>;
  template(twin: string, basis: DesignBasis): Scenario;
  fitState(...given: Parameters<typeof fitOn>): FittedInput;
  replayShot(...given: Parameters<typeof replayOn>): ReplayInput;
  /** @param baseText A `SweepBase`, as JSON. */
  sweepPoint(
    baseText: string,
    values: number[],
    outputPath?: string,
  ): PointOutcome & { seconds: number };
  fitShot: typeof fitShot;
}

/** @param rho The radial grid. The profiles are included only if it is given. */
function outParams(snapshot: Snapshot, rho?: Float64Array): StepOutput['out_params'] {
  const profiles = rho && Object.entries({ rho, ...snapshot.profiles });
  return {
    ...snapshot.scalars,
    growth_rate: snapshot.growthRate,
    boundary: snapshot.boundary,
    x_points: snapshot.xPoints,
    strike_points: snapshot.strikePoints,
    coil_currents: Array.from(snapshot.coilCurrents),
    coil_voltages: Array.from(snapshot.coilVoltages),
    loops: Array.from(snapshot.loops),
    probes: Array.from(snapshot.probes),
    profiles:
      profiles && Object.fromEntries(profiles.map(([name, values]) => [name, Array.from(values)])),
  };
}

/** An input that the physics cannot take is refused in the same way as one that breaks the schema. */
function refuseBadInput(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new InvalidInput([{ path: error.field, message: error.message }]);
}

function refusingBadInput<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    return refuseBadInput(error);
  }
}

function runToEnd<Result>(work: Iterable<void, Result>): Result {
  for (const steps = work[Symbol.iterator](); ;) {
    const next = steps.next();
    if (next.done) return next.value;
    heartbeat();
  }
}

/** The step has been taken by now, so a model that cannot be found is a warning and no refusal. */
function addLinearModel(output: StepOutput, simulation: Simulation): void {
  try {
    output.linear_model = simulation.linearModel();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    output.warnings.push(error.message);
  }
}

/** Requests should get the processor first, because nobody waits for one step of a queued run. */
function lowerPriority(): void {
  // Only Linux gives a thread a priority of its own. Elsewhere this would lower the whole server's.
  if (process.platform === 'linux') setPriority(Math.min(19, getPriority(process.pid) + 5));
}

export function simulatorFunctions(): SimulatorFunctions {
  let active: RecordedRun;
  let listener: Remote<ProgressListener> | undefined;
  let reportedAt = 0;
  let pendingReport: NodeJS.Timeout | undefined;

  function report(): void {
    reportedAt = performance.now();
    pendingReport = undefined;
    void listener?.(active.progress);
  }

  return {
    start({ inputPath, ...spec }, onProgress) {
      listener?.[releaseProxy]();
      listener = onProgress as Remote<ProgressListener> | undefined;
      const inputText = inputPath ? readFileSync(inputPath, 'utf8') : spec.inputText;
      active = refusingBadInput(() => new RecordedRun({ ...spec, inputText }));
      if (spec.stepped) refusingBadInput(() => runToEnd(active.preparation));
      return active.warnings;
    },
    step({ raw, profiles, linearModel }) {
      const flagCount = active.simulation.flags.length;
      const known = active.warnings;
      const result = refusingBadInput(() => active.step(raw));
      const { rho, isOver, flags } = active.simulation;
      const output: StepOutput = {
        ok: result.ok,
        step: result.step,
        time: result.time,
        reason: result.ok ? undefined : result.reason,
        warnings: active.warnings.filter((warning) => !known.includes(warning)),
        flags: flags.length > flagCount ? flags.slice(flagCount) : undefined,
        out_params: result.ok ? outParams(result.snapshot, profiles ? rho : undefined) : {},
      };
      if (linearModel && result.ok) addLinearModel(output, active.simulation);
      pendingReport ??= setTimeout(report, PROGRESS_EVERY_MS);
      // The controller gets its answer first, and the step is written while the answer travels.
      setImmediate(() => active.record());
      return { json: JSON.stringify(output), solverMs: active.solverMs, isOver };
    },
    runThrough() {
      lowerPriority();
      const steps = active.steps();
      while (!isInterrupted() && !refusingBadInput(() => steps.next()).done) {
        heartbeat();
        if (performance.now() - reportedAt >= PROGRESS_EVERY_MS) report();
      }
    },
    finish(interruption) {
      clearTimeout(pendingReport);
      pendingReport = undefined;
      return active.finish(interruption);
    },
    linearise: ({ machine, gridSize, historyText, warnings }) =>
      refusingBadInput(() => {
        const simulation = runToEnd(recompute(modelOf(machine, gridSize), historyText));
        return JSON.stringify({ ...simulation.linearModel(), warnings });
      }),
    design: (basis, scenario) => designWithAdvice(basis, scenario).catch(refuseBadInput),
    template: (twin, basis) => refusingBadInput(() => templateOn(twin, basis)),
    fitState: (...given) => refusingBadInput(() => fitOn(...given)),
    replayShot: (...given) => refusingBadInput(() => replayOn(...given)),
    sweepPoint(baseText, values, outputPath) {
      lowerPriority();
      const base = JSON.parse(baseText);
      const began = performance.now();
      const outcome = runToEnd(runPoint(base, values, outputPath));
      return { ...outcome, seconds: (performance.now() - began) / 1000 };
    },
    fitShot(request, onProgress) {
      lowerPriority();
      fitShot(request, onProgress);
    },
  };
}
