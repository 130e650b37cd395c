import { closeSync, openSync, writeFileSync } from 'node:fs';

const ELEMENTS_AT_ONCE = 256;
const CHARACTERS_AT_ONCE = 2 ** 20;

function* piecesOf(value: unknown): Generator<string> {
  if (typeof value !== 'object' || value === null) return yield JSON.stringify(value);
  if (Array.isArray(value)) {
    yield '[';
    for (let at = 0; at < value.length; at += ELEMENTS_AT_ONCE) {
      if (at > 0) yield ',';
      yield JSON.stringify(value.slice(at, at + ELEMENTS_AT_ONCE)).slice(1, -1);
    }
    return yield ']';
  }
  yield '{';
  for (const [index, key] of Object.keys(value).entries()) {
    yield `${index > 0 ? ',' : ''}${JSON.stringify(key)}:`;
    yield* piecesOf((value as Record<string, unknown>)[key]);
  }
  yield '}';
}

/** Writes what `JSON.stringify` gives for parsed JSON, without holding all of that text. */
export function writeJsonFile(path: string, value: unknown): void {
  const file = openSync(path, 'w');
  try {
    let text = '';
    for (const piece of piecesOf(value)) {
      text += piece;
      if (text.length < CHARACTERS_AT_ONCE) continue;
      writeFileSync(file, text);
      text = '';
    }
    writeFileSync(file, text);
  } finally {
    closeSync(file);
  }
}
