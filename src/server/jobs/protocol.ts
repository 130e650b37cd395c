import type { Issue } from '../../model/simulation/findings.ts';
import type { Machine } from '../../physics/machine/machine.ts';

export interface RunSpec {
  machine: Machine;
  gridSize: number;
  /** The JSON, as it was submitted. */
  inputText: string;
  stepped: boolean;
  /** Without it, nothing is written. */
  outputPath?: string;
  /** Names for the file to record. */
  about: Record<string, string>;
}

export interface Progress {
  completed: number;
  warnings: string[];
}

/** A run without a `reason` ended as it should. */
export interface Outcome extends Progress {
  reason?: string;
}

export interface StepRequest {
  raw: unknown;
  /** Whether to answer the radial profiles too. */
  profiles: boolean;
}

export interface StepAnswer {
  /** The `output` of the reply, already as JSON. */
  json: string;
  solverMs: number;
  isOver: boolean;
}

/** What a simulator thread can be asked, in the order of a run. */
export interface SimulatorCalls {
  /** With an `inputPath`, the input is read from that file. */
  start(spec: RunSpec & { inputPath?: string }): string[];
  step(request: StepRequest): StepAnswer;
  /** Takes all the steps, unless the stop flag is raised. */
  runThrough(): void;
  finish(interruption?: string): Outcome;
}

export type SimulatorMessage =
  | { value: unknown }
  | { issues: Issue[] }
  | { crash: string }
  | { progress: Progress };

export class InvalidInput extends Error {
  readonly issues: Issue[];

  constructor(issues: Issue[]) {
    super(issues.map(({ path, message }) => (path ? `${path} - ${message}` : message)).join('\n'));
    this.issues = issues;
  }
}
