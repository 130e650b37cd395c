import type { ErrorObject, ValidateFunction } from 'ajv';

/** An error takes some hundreds of bytes, and every value of a document can have one. */
const MAX_VALUES_TO_LIST_ERRORS = 20_000;

function hasFewValues(document: unknown): boolean {
  const values = [document];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    for (const child of Array.isArray(value) ? value : Object.values(value)) {
      if (values.push(child) > MAX_VALUES_TO_LIST_ERRORS) return false;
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
  let firstErrorValidator: ValidateFunction | undefined;
  let allErrorsValidator: ValidateFunction | undefined;
  const validate: ListingValidator = (value) => {
    firstErrorValidator ??= compile(false);
    if (firstErrorValidator(value)) return true;
    validate.errors = firstErrorValidator.errors;
    if (hasFewValues(value)) {
      allErrorsValidator ??= compile(true);
      allErrorsValidator(value);
      validate.errors = allErrorsValidator.errors;
    }
    return false;
  };
  return validate;
}
