export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Anything but a JSON object counts as an empty one. */
export function parseObject(json: string | null): object {
  try {
    const value: unknown = JSON.parse(json ?? '{}');
    return isFields(value) ? value : {};
  } catch {
    return {};
  }
}
