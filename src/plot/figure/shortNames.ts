import { plain, type RichText } from '../text/richText.ts';

/** Names are cut between words, numbers and signs, so that a shot number stays whole. */
const TOKENS = /\p{L}+|\d+(?:\.\d+)?|./gsu;
const MIN_SAVED_LENGTH = 3;

function commonLength(lists: string[][], most: number): number {
  let length = 0;
  while (length < most && lists.every((list) => list[length] === lists[0][length])) length++;
  return length;
}

/**
 * Takes out the start and the end that all names share, and gives them once as a `pattern`, such as
 * `shot_….h5`. Notes in brackets stay with their names.
 */
export function shortNames(all: RichText[]): { pattern?: RichText; names: RichText[] } {
  if (all.length < 2 || all.some((name) => name.length !== 1 || name[0].formula))
    return { names: all };
  const parts = all.map(([{ text }]) => /^(.*?)( \(.*)?$/s.exec(text)!);
  const stems = parts.map(([, stem]) => stem.match(TOKENS) ?? []);
  const spare = Math.min(...stems.map(({ length }) => length)) - 1;
  const start = commonLength(stems, spare);
  const end = commonLength(
    stems.map((stem) => stem.toReversed()),
    spare - start,
  );
  const [before, after] = [stems[0].slice(0, start), stems[0].slice(stems[0].length - end)].map(
    (tokens) => tokens.join(''),
  );
  if (before.length + after.length < MIN_SAVED_LENGTH) return { names: all };
  return {
    pattern: plain(`${before}…${after}`),
    names: stems.map((stem, i) =>
      plain(stem.slice(start, stem.length - end).join('') + (parts[i][2] ?? '')),
    ),
  };
}
