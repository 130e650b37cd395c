import type { ErrorObject } from 'ajv';

/**
 * A fault of an input. `path` is its place, such as `steps.3.ech1`, or empty for the whole input.
 */
export interface Issue {
  path: string;
  message: string;
}

export const STEP_NUMBER_MESSAGE = 'Must be a valid integer number';

/**
 * Collects the issues of an input, which block a run, and its warnings, which do not. A warning is
 * kept once, however many steps repeat it.
 */
export class Findings {
  readonly issues: Issue[] = [];
  readonly warnings = new Set<string>();

  /** Records an issue. Only the first 200 are kept. */
  refuse(path: string, message: string): void {
    if (this.issues.length < 200) this.issues.push({ path, message });
  }

  warn(message: string): void {
    if (this.warnings.size < 50) this.warnings.add(message);
  }

  /** Records the schema's errors, which were found in the value `checked`. */
  addSchemaErrors(errors: readonly ErrorObject[], checked: unknown): void {
    for (const error of errors) {
      const parts = error.instancePath.split('/').slice(1);
      if (error.keyword === 'required') parts.push(error.params.missingProperty);
      const field = parts.findLast((part) => Number.isNaN(Number(part))) ?? 'input';
      if (/^(signals|ech\d+|inj\d+)$/.test(field) && valueAt(checked, parts) === null) {
        this.refuse(
          parts.join('.'),
          'This value is empty, and there is no earlier one to interpolate from',
        );
        continue;
      }
      const subject =
        field === parts.at(-1) || parts.length === 0 ? field : `Each value of ${field}`;
      const isStepNumber =
        field === 'step' && (error.keyword === 'type' || error.keyword === 'required');
      this.refuse(
        parts.join('.'),
        isStepNumber ? STEP_NUMBER_MESSAGE : `${subject} ${ruleOf(error, field)}`,
      );
    }
  }
}

const valueAt = (root: unknown, parts: string[]): unknown =>
  parts.reduce((value, part) => (value as Record<string, unknown> | undefined)?.[part], root);

const COMPARISONS: Record<string, string> = {
  '>=': 'at least',
  '<=': 'at most',
  '>': 'greater than',
};

function ruleOf({ keyword, params, message }: ErrorObject, field: string): string {
  if (keyword === 'required') return 'is required';
  if (keyword === 'enum') return `must be one of ${params.allowedValues.join(', ')}`;
  if (keyword === 'type') return `must be ${params.type === 'number' ? 'a' : 'an'} ${params.type}`;
  if (params.comparison) return `must be ${COMPARISONS[params.comparison]} ${params.limit}`;
  if (keyword.endsWith('Items') && /^(ech|inj)\d/.test(field)) return 'must have exactly 4 numbers';
  if (keyword === 'maxItems') return `must have at most ${params.limit} values`;
  return message ?? 'is not valid';
}
