import { isJsonObject, type JsonObject } from '../../model/jsonObject.ts';
import { ContainerError } from '../errors.ts';

const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|Infinity/g;

/** Python writes NaN and Infinity as bare words, which JSON does not allow. They become null and ∞. */
export function parseMetadata(text: string): JsonObject {
  try {
    const strict = text.replaceAll(STRING_OR_NON_FINITE, (found) => {
      if (found.startsWith('"')) return found;
      return found === 'NaN' ? 'null' : '1e999';
    });
    return objectOf(JSON.parse(strict));
  } catch {
    throw damagedMetadata();
  }
}

export const damagedMetadata = (): ContainerError =>
  new ContainerError('its Zarr metadata is damaged');

/** Returns an object as it is, and an empty one for anything else. */
export const objectOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** Returns a list of whole numbers, none of which is below `least`. */
export function wholeNumbersOf(value: unknown, least: number): number[] {
  const isWhole = (item: unknown): boolean => Number.isSafeInteger(item) && Number(item) >= least;
  if (!Array.isArray(value) || !value.every(isWhole)) throw damagedMetadata();
  return value;
}
