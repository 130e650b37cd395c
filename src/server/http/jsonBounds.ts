/** Parsed JSON can take twenty times the memory of its text, so the text is measured first. */
import { invalid, refusal } from './errors.ts';

/** docs/operating.md states the same limits. */
const MAX_DEPTH = 200;
const MAX_CONTAINERS = 2_000_000;
const MAX_STRINGS = 5_000_000;
const MAX_VALUES = 16_000_000;

const QUOTE = '"'.charCodeAt(0);
const BACKSLASH = '\\'.charCodeAt(0);
const COMMA = ','.charCodeAt(0);
const OPEN_ARRAY = '['.charCodeAt(0);
const CLOSE_ARRAY = ']'.charCodeAt(0);
const OPEN_OBJECT = '{'.charCodeAt(0);
const CLOSE_OBJECT = '}'.charCodeAt(0);

function refuseCount(limit: number, things: string): never {
  const detail = `The request body holds more than ${limit.toLocaleString('en-US')} ${things}.`;
  throw refusal(413, 'too_large', detail);
}

/**
 * Refuses a body that is past a limit. Text that is not JSON may pass, which is safe: the parser
 * refuses it before it has built more than was counted here.
 */
export function checkJsonBounds(bytes: Uint8Array): void {
  let depth = 0;
  let containers = 0;
  let strings = 0;
  let commas = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === COMMA) {
      if (++commas >= MAX_VALUES) refuseCount(MAX_VALUES, 'values');
    } else if (byte === QUOTE) {
      if (++strings > MAX_STRINGS) refuseCount(MAX_STRINGS, 'strings and keys');
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      if (++containers > MAX_CONTAINERS) refuseCount(MAX_CONTAINERS, 'arrays and objects');
      if (++depth > MAX_DEPTH) {
        throw invalid(null, `The request body is nested more than ${MAX_DEPTH} deep.`, 'too_deep');
      }
    } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
  }
}
