/** The costly part of taking in a simulation: parsing its input, checking it and writing it again. */
import { readInput } from '../../model/simulation/compiled.ts';
import type { Issue } from '../../model/simulation/findings.ts';
import { isRecord } from '../../model/simulation/tidy.ts';

export interface Submission {
  /** The body of the request. */
  text: string;
  /** By the id of the twin. */
  coilCounts: Map<unknown, number>;
  stepped: boolean;
}

export interface SubmissionReading {
  /** The body, with its input emptied. */
  envelope: unknown;
  inputText: string;
  stepCount?: number;
  issues: Issue[];
  warnings: string[];
}

function split(text: string): { body: unknown; input: unknown; inputText: string } | undefined {
  try {
    // As on every other route, a byte order mark is passed over.
    const body: unknown = JSON.parse(text.replace(/^\uFEFF/, ''));
    const input = isRecord(body) ? body.input : undefined;
    return { body, input, inputText: JSON.stringify(input) };
  } catch {
    return undefined;
  }
}

/** Undefined if the text is not JSON. */
export function readSubmission({
  text,
  coilCounts,
  stepped,
}: Submission): SubmissionReading | undefined {
  const parts = split(text);
  if (!parts) return undefined;
  const { body, input, inputText } = parts;
  if (!isRecord(body) || !isRecord(input))
    return { envelope: body, inputText, issues: [], warnings: [] };
  const coilCount = coilCounts.get(body.digital_twin);
  const { value, issues, warnings } = readInput(input, { coilCount, stepped });
  return {
    envelope: { ...body, input: {} },
    inputText,
    stepCount: value?.steps_num,
    issues,
    warnings,
  };
}
