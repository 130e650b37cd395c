/** Parsed JSON can take twenty times the memory of its text, so the text is measured first. */
import { invalid, refusal } from './errors.ts';

/** docs/operating.md states the same figures. */
const MOST = { depth: 200, containers: 2_000_000, strings: 5_000_000, values: 16_000_000 };

const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\,[]{}');

function refuseCount(most: number, things: string): never {
  const detail = `The request body holds more than ${most.toLocaleString('en-US')} ${things}.`;
  throw refusal(413, 'too_large', detail);
}

/** Text that is not JSON may pass: the parser refuses it before it has built more than was counted. */
export function checkJsonBounds(bytes: Uint8Array): void {
  let depth = 0;
  let containers = 0;
  let strings = 0;
  let commas = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === COMMA) {
      if (++commas >= MOST.values) refuseCount(MOST.values, 'values');
    } else if (byte === QUOTE) {
      if (++strings > MOST.strings) refuseCount(MOST.strings, 'strings and keys');
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      if (++containers > MOST.containers) refuseCount(MOST.containers, 'arrays and objects');
      if (++depth > MOST.depth) {
        throw invalid(null, `The request body is nested more than ${MOST.depth} deep.`, 'too_deep');
      }
    } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
  }
}
