import { ApiError } from '../api/client.ts';

/** The server's complaints about single fields, in the form that Mantine's `setErrors` takes. */
export function fieldErrors(error: unknown): Record<string, string> {
  const items = error instanceof ApiError ? error.errors : [];
  return Object.fromEntries(items.flatMap(({ attr, detail }) => (attr ? [[attr, detail]] : [])));
}

export function hasFieldErrors(error: unknown): boolean {
  return Object.keys(fieldErrors(error)).length > 0;
}

export function required(label: string): (value: string) => string | null {
  return (value) => (value.trim() ? null : `${label} is required`);
}
