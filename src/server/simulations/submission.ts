/** The costly check of a new simulation's input. It runs on the thread that parses the request. */
import { readInput } from '../../model/simulation/compiled.ts';
import type { Issue } from '../../model/simulation/findings.ts';

/** Dozens of stepped runs can be open at once, and each holds its input in memory. */
const MAX_STEPPED_INPUT_CHARACTERS = 2 ** 20;

export interface SubmissionContext {
  /** The number of coils of each twin, by the twin's id. */
  coilCounts: Map<unknown, number>;
  stepped: boolean;
}

export interface SubmissionReport {
  /** The step count is absent if there are issues. */
  stepCount?: number;
  issues: Issue[];
  warnings: string[];
}

const suitsSteppedRun = (input: object): boolean =>
  JSON.stringify(input).length <= MAX_STEPPED_INPUT_CHARACTERS;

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

/**
 * Checks the input, and removes from the body what will not be stored: an input that is refused, and the
 * steps of a stepped run's input if they make it too large.
 */
export function checkSubmission(
  body: Record<string, unknown>,
  context: SubmissionContext,
): SubmissionReport {
  const report = check(body, context);
  if (!report.stepCount) body.input = {};
  return report;
}
