import { MAX_PANELS } from '../../../plot/wall/grid.ts';

/** Reads a typed list of times. `0,5` could be one time or two, so a comma needs a space after it. */
export function parseTimes(text: string): { times: number[] } | { error: string } {
  const parts = text
    .replaceAll('−', '-')
    .split(/,?[\s;]+|,$/)
    .filter(Boolean);
  const words = parts.flatMap((part) =>
    part.includes('.') ? part.split(',').filter(Boolean) : part,
  );
  if (words.some((word) => word.includes(',')))
    return { error: 'Use decimal points, and spaces between times.' };
  const wrong = words.find((word) => !Number.isFinite(Number(word)));
  if (wrong !== undefined) return { error: `“${wrong}” is not a number.` };
  const times = [...new Set(words.map(Number))];
  return times.length > 0 && times.length <= MAX_PANELS
    ? { times }
    : { error: `Enter from 1 to ${MAX_PANELS} times.` };
}
