import type { ErrorObject, ValidateFunction } from 'ajv';

/** An error takes some hundreds of bytes, and every value of a document can have one. */
const MOST_VALUES_LISTED = 20_000;

function hasFewValues(document: unknown): boolean {
  const values = [document];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    for (const child of Array.isArray(value) ? value : Object.values(value)) {
      if (values.push(child) > MOST_VALUES_LISTED) return false;
    }
  }
  return true;
}

export type ListingValidator = ((value: unknown) => boolean) & { errors?: ErrorObject[] | null };

/**
 * Lists every error of a small document, and only the first of a large one.
 *
 * @param compile Compiles the schema with that value of Ajv's `allErrors`, when it is first needed.
 */
export function boundedValidator(
  compile: (allErrors: boolean) => ValidateFunction,
): ListingValidator {
  let untilFirstError: ValidateFunction | undefined;
  let toTheEnd: ValidateFunction | undefined;
  const validate: ListingValidator = (value) => {
    untilFirstError ??= compile(false);
    if (untilFirstError(value)) return true;
    validate.errors = untilFirstError.errors;
    if (hasFewValues(value)) {
      toTheEnd ??= compile(true);
      toTheEnd(value);
      validate.errors = toTheEnd.errors;
    }
    return false;
  };
  return validate;
}
