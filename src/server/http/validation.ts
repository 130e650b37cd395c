import { Ajv, type ErrorObject, type Options } from 'ajv';
import addFormats from 'ajv-formats';
import type { TSchema } from 'typebox';
import { EMAIL_PATTERN } from '../../model/accountRules.ts';
import type { ErrorItem } from '../../model/api/errors.ts';
import { NO_NUL_PATTERN } from '../../model/api/fields.ts';
import { boundedValidator } from '../../model/errorListing.ts';
import { validationError } from './errors.ts';

const MAX_REPORTED_ERRORS = 20;
const AJV_OPTIONS = { useDefaults: true, allowUnionTypes: true, strictTuples: false };

/** Picks an Ajv by its value of `allErrors`. */
type Compilers = (allErrors: boolean) => Ajv;

function compilers(more: Options = {}): Compilers {
  const firstErrorAjv = addFormats(new Ajv({ ...AJV_OPTIONS, ...more }));
  const allErrorsAjv = addFormats(new Ajv({ ...AJV_OPTIONS, ...more, allErrors: true }));
  return (allErrors) => (allErrors ? allErrorsAjv : firstErrorAjv);
}

const forJson = compilers();
const forText = compilers({ coerceTypes: 'array' });

const PATTERN_RULES: Record<string, string> = {
  [EMAIL_PATTERN]: 'must be an e-mail address',
  [NO_NUL_PATTERN]: 'must not contain the NUL character',
};

function brokenRule({ keyword, params, message }: ErrorObject): string | undefined {
  switch (keyword) {
    case 'required':
      return 'is required';
    case 'enum':
      return `must be one of ${params.allowedValues.join(', ')}`;
    case 'minLength':
      return params.limit === 1 ? 'is required' : `must have at least ${params.limit} characters`;
    case 'maxLength':
      return `must have at most ${params.limit} characters`;
    case 'pattern':
      return PATTERN_RULES[params.pattern] ?? message;
    default:
      return message;
  }
}

function describe(error: ErrorObject): ErrorItem {
  const path = error.instancePath.split('/').slice(1);
  if (error.keyword === 'required') path.push(error.params.missingProperty);
  const name = (path.findLast((part) => !/^\d+$/.test(part)) ?? 'the body').replaceAll('_', ' ');
  return {
    code: error.keyword === 'required' ? 'required' : 'invalid',
    detail: `${name[0].toUpperCase()}${name.slice(1)} ${brokenRule(error)}`,
    attr: path.join('.') || null,
  };
}

/**
 * A check fills in a value's defaults, or throws a validation error. It is compiled on first use,
 * so that the server starts quickly.
 */
export type Check = (value: unknown) => void;

function checker(ajvWith: Compilers, schema: TSchema): Check {
  const validate = boundedValidator((allErrors) => ajvWith(allErrors).compile(schema));
  return (value) => {
    if (validate(value)) return;
    throw validationError(validate.errors!.slice(0, MAX_REPORTED_ERRORS).map(describe));
  };
}

/** Ajv remembers the schemas that it has compiled, so this is cheap to call again. */
export function jsonChecker(schema: TSchema): Check {
  return checker(forJson, schema);
}

const BOOLEANS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

/** Makes the check of a query, whose values arrive as text. An empty value counts as absent. */
export function queryChecker(schema: TSchema): Check {
  const check = checker(forText, schema);
  const { properties = {} } = schema as { properties?: Record<string, { type?: string }> };
  return (value) => {
    const query = value as Record<string, unknown>;
    for (const [name, { type }] of Object.entries(properties)) {
      const given = query[name];
      if (typeof given !== 'string') continue;
      if (given === '') delete query[name];
      else if (type === 'boolean') query[name] = BOOLEANS.get(given.toLowerCase()) ?? given;
    }
    check(query);
  };
}
