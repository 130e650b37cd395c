/** Parses and checks a JSON body. A small body is read on the main thread, and a large one in another. */
import { readFileSync } from 'node:fs';
import secureJson from 'secure-json-parse';
import type { TSchema } from 'typebox';
import { checkSubmission } from '../simulations/submission.ts';
import { unreadableBody } from './errors.ts';
import { checkJsonBounds } from './jsonBounds.ts';
import { writeJsonFile } from './jsonFile.ts';
import { jsonChecker } from './validation.ts';

/** These checks need the whole parsed body. Routes name them, since a function cannot be sent to a thread. */
const bodyChecks = { submission: checkSubmission };

export type BodyCheckName = keyof typeof bodyChecks;
export type BodyCheckContext<Name extends BodyCheckName> = Parameters<(typeof bodyChecks)[Name]>[1];
export type BodyReport<Name extends BodyCheckName> = ReturnType<(typeof bodyChecks)[Name]>;

export interface BodyRules {
  schema: TSchema;
  /** The field that is handed on as JSON text. */
  textField?: string;
  takesTextFile?: boolean;
  check?: { name: BodyCheckName; context: BodyCheckContext<BodyCheckName> };
}

/** A scratch file that holds the text field of a large body, until its handler ends. */
export interface TextFile {
  path: string;
  size: number;
}

export interface BodyReading {
  body: Record<string, unknown>;
  /** What the rules' `check` found. */
  report?: unknown;
  textFile?: TextFile;
}

function parse(bytes: Buffer): unknown {
  if (bytes.length === 0) return {};
  checkJsonBounds(bytes);
  try {
    return secureJson.parse(bytes);
  } catch {
    throw unreadableBody();
  }
}

function check(parsed: unknown, rules: BodyRules): BodyReading {
  jsonChecker(rules.schema)(parsed);
  const body = parsed as Record<string, unknown>;
  return { body, report: rules.check && bodyChecks[rules.check.name](body, rules.check.context) };
}

export function readBody(bytes: Buffer, rules: BodyRules): BodyReading {
  const { body, report } = check(parse(bytes), rules);
  if (rules.textField) body[rules.textField] = JSON.stringify(body[rules.textField]);
  return { body, report };
}

export interface SpooledBody {
  path: string;
  rules: BodyRules;
}

/**
 * Reads a large body inside a thread. The text field is returned empty, and its JSON replaces the body
 * in the scratch file.
 */
export function readSpooledBody({ path, rules }: SpooledBody): BodyReading {
  const { body, report } = check(parse(readFileSync(path)), rules);
  if (rules.textField) {
    writeJsonFile(path, body[rules.textField]);
    body[rules.textField] = '';
  }
  // Fields that the schema does not know could be of any size, and no handler reads them.
  const known = Object.keys((rules.schema as { properties: object }).properties);
  return { body: Object.fromEntries(known.map((name) => [name, body[name]])), report };
}
