/** The three-way merge of one cell's text. */
import { diffArrays } from 'diff';

/** An edit replaces the lines or words from `start` up to `end` of the old text with `pieces`. */
export interface Edit {
  start: number;
  end: number;
  pieces: string[];
}

/** Past this many changed pieces the search would be slow, so the change counts as one edit. */
const MAX_CHANGES = 2000;

/**
 * Splits text into words. A number or a name stays whole, so that no merge can splice two of them
 * into a third.
 */
export function wordsOf(text: string): string[] {
  return text.match(/(?:\d[eE][+-]|[\p{L}\p{N}_.])+|[^]/gu) ?? [];
}

export function editsBetween(before: string[], after: string[]): Edit[] {
  const changes = diffArrays(before, after, { maxEditLength: MAX_CHANGES });
  if (!changes) return [{ start: 0, end: before.length, pieces: after }];
  const edits: Edit[] = [];
  let position = 0;
  for (const { added, removed, value } of changes) {
    if (added || removed) {
      if (edits.at(-1)?.end !== position)
        edits.push({ start: position, end: position, pieces: [] });
      const edit = edits.at(-1)!;
      if (added) edit.pieces = edit.pieces.concat(value);
      else edit.end += value.length;
    }
    if (!added) position += value.length;
  }
  return edits;
}

/** A stretch of the base, with each side's edits in it. */
interface Region {
  start: number;
  end: number;
  mine: Edit[];
  theirs: Edit[];
}

/** @param joinsNeighbours Whether edits that only touch share a region, as overlapping ones do. */
function regionsOf(
  base: string[],
  versions: Record<'mine' | 'theirs', string[]>,
  joinsNeighbours: boolean,
): Region[] {
  const edits = (['mine', 'theirs'] as const)
    .flatMap((side) => editsBetween(base, versions[side]).map((edit) => ({ side, ...edit })))
    .toSorted((a, b) => a.start - b.start || a.end - b.end);
  const regions: Region[] = [];
  for (const edit of edits) {
    const { start, end } = edit;
    const last = regions.at(-1);
    const isAtSamePlace = last?.start === start && last.end === end;
    const joins = last && (start < last.end + Number(joinsNeighbours) || isAtSamePlace);
    if (!joins) regions.push({ start, end, mine: [], theirs: [] });
    const region = regions.at(-1)!;
    region.end = Math.max(region.end, end);
    region[edit.side].push(edit);
  }
  return regions;
}

/** Returns the base from `start` up to `end`, with these edits made. */
function applied(base: string[], edits: Edit[], start = 0, end = base.length): string[] {
  const parts = edits.flatMap((edit, index) => [
    base.slice(edits[index - 1]?.end ?? start, edit.start),
    edit.pieces,
  ]);
  return [...parts, base.slice(edits.at(-1)?.end ?? start, end)].flat();
}

/** Returns undefined where the two sides changed the same or neighbouring words differently. */
function mergeWords(base: string, mine: string, theirs: string): string | undefined {
  const words = wordsOf(base);
  const edits: Edit[] = [];
  for (const region of regionsOf(words, { mine: wordsOf(mine), theirs: wordsOf(theirs) }, true)) {
    const versions = [region.mine, region.theirs]
      .filter((side) => side.length > 0)
      .map((side) => applied(words, side, region.start, region.end).join(''));
    if (versions[0] !== versions.at(-1)) return undefined;
    edits.push({ ...region, pieces: [versions[0]] });
  }
  return applied(words, edits).join('');
}

export interface MergedText {
  text: string;
  /** Whether both sides changed a line in ways that cannot be merged, so that it is kept twice. */
  hasConflict: boolean;
}

/** Merges two texts that started as `base`. Where they conflict, their lines follow mine. */
export function mergeText(base: string, mine: string, theirs: string): MergedText {
  if (mine === base || mine === theirs) return { text: theirs, hasConflict: false };
  const lines = base.split('\n');
  let hasConflict = false;

  function resolve(region: Region): string[] {
    const { start, end } = region;
    const myLines = applied(lines, region.mine, start, end);
    const theirLines = applied(lines, region.theirs, start, end);
    if (region.theirs.length === 0) return myLines;
    if (region.mine.length === 0) return theirLines;
    if (myLines.length === 0 || theirLines.length === 0) {
      return [...region.mine, ...region.theirs].flatMap(({ pieces }) => pieces);
    }
    const before = lines.slice(start, end).join('\n');
    const joined = mergeWords(before, myLines.join('\n'), theirLines.join('\n'));
    if (joined !== undefined) return [joined];

    const myWriting = region.mine.flatMap(({ pieces }) => pieces);
    const theirWriting = region.theirs.flatMap(({ pieces }) => pieces);
    const both = diffArrays(myWriting, theirWriting, { maxEditLength: MAX_CHANGES });
    hasConflict ||= before !== '';
    // Lines that both wrote alike are kept once.
    return both?.flatMap(({ value }) => value) ?? [...myWriting, ...theirWriting];
  }

  const regions = regionsOf(lines, { mine: mine.split('\n'), theirs: theirs.split('\n') }, false);
  const edits = regions.map((region) => ({ ...region, pieces: resolve(region) }));
  return { text: applied(lines, edits).join('\n'), hasConflict };
}
