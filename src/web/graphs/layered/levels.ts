import { readTypedNumber } from '../../../model/typedNumber.ts';

const MAX_LEVELS = 60;

/**
 * Reads a typed list of normalised flux values, or says what is wrong with it. Empty text gives no
 * list.
 */
export function parseLevels(text: string): { levels?: number[]; error?: string } {
  // In "0,5" or "0,2 0,4" the commas are decimal ones; read as separators they would give other levels.
  if (/(^|[\s;])-?\d+,\d+($|[\s;]|,\s)/.test(text))
    return { error: 'Use decimal points, and a space after each comma: 0.5, 0.9' };
  const items = text.split(/[\s,;]+/).filter(Boolean);
  const bad = items.find((item) => readTypedNumber(item) === undefined);
  if (bad) return { error: `"${bad}" is not a number.` };
  if (items.length > MAX_LEVELS) return { error: `At most ${MAX_LEVELS} levels.` };
  return { levels: items.length > 0 ? items.map((item) => readTypedNumber(item)!) : undefined };
}
