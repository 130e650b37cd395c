/** The costly part of taking in a simulation, which is done where its body is parsed. */
import { readInput } from '../../model/simulation/compiled.ts';
import type { Issue } from '../../model/simulation/findings.ts';

/** Dozens of stepped runs can be open at once, and each holds its input in memory. */
const STEPPED_INPUT_CHARACTERS = 2 ** 20;

export interface SubmissionContext {
  /** By the id of the twin. */
  coilCounts: Map<unknown, number>;
  stepped: boolean;
}

export interface SubmissionReport {
  /** It is absent if there are issues. */
  stepCount?: number;
  issues: Issue[];
  warnings: string[];
}

const suitsSteppedRun = (input: object): boolean =>
  JSON.stringify(input).length <= STEPPED_INPUT_CHARACTERS;

function check(
  body: Record<string, unknown>,
  { coilCounts, stepped }: SubmissionContext,
): SubmissionReport {
  const input = body.input as Record<string, unknown>;
  if (stepped && !suitsSteppedRun(input)) {
    delete input.steps;
    const message = "A stepped run's input, without its steps, must be at most 1 MiB";
    if (!suitsSteppedRun(input)) return { issues: [{ path: '', message }], warnings: [] };
  }
  const coilCount = coilCounts.get(body.digital_twin);
  const { value, issues, warnings } = readInput(input, { coilCount, stepped });
  return { stepCount: value?.steps_num, issues, warnings };
}

/** It removes what will not be stored: a refused input, and steps that make a stepped run's large. */
export function checkSubmission(
  body: Record<string, unknown>,
  context: SubmissionContext,
): SubmissionReport {
  const report = check(body, context);
  if (!report.stepCount) body.input = {};
  return report;
}
