/**
 * Writes graph data as JSON, a piece at a time. A bookmark is all that passes from one piece to the next,
 * so a client that stops reading holds one piece, and any reader thread can write the next.
 */
import { API_NAMES, API_GEOMETRY_NAMES } from '../../model/graphs/apiNames.ts';
import type { DataQuery, GraphData } from '../../model/graphs/data.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { Variable } from '../../model/graphs/template.ts';
import { contentOf, type Content, type JsonArray, type ContentSummary } from './jsonContent.ts';
import { textBetween, totalLength, type Token } from './jsonText.ts';
import type { OpenGraph } from './openGraph.ts';

/** A piece of this many values is about 600 kB of text, and takes some milliseconds. */
const VALUES_PER_PIECE = 2 ** 15;
/** A block may have to be read again for each of its pieces, so a huge one gets larger pieces. */
const MAX_PIECES_PER_BLOCK = 8;

export interface Bookmark {
  /** The arrays that are still to be written. `block` and `position` lie within the first of them. */
  arrays: JsonArray[];
  block: number;
  position: number;
}

export interface JsonPiece {
  bytes: Uint8Array;
  /** The place where the next piece starts. The last piece has none. */
  next?: Bookmark;
}

/** The latest reply is kept with its current block, which its next piece will probably need. */
let latest: { open: OpenGraph; query: string; content: Content } | undefined;

function currentContent(open: OpenGraph, query: DataQuery): Content {
  const key = JSON.stringify(query);
  if (latest?.open !== open || latest.query !== key) {
    latest = { open, query: key, content: contentOf(open, query) };
  }
  return latest.content;
}

function headText(
  open: OpenGraph,
  mapping: MappingItem[],
  { shape, timeCount }: ContentSummary,
): string {
  const notes = Object.entries(open.axes);
  const units = Object.fromEntries(notes.map(([variable, { unit }]) => [variable, unit]));
  const head: Omit<GraphData, 'data'> = {
    graph: open.graph,
    mapping,
    shape,
    time_count: timeCount,
    // The points of a curve are sent in `y`, so that takes the unit of their R.
    units: { [API_NAMES.value]: units[API_GEOMETRY_NAMES.r], ...units },
    assumed_units: notes.filter(([, { assumed }]) => assumed).map(([name]) => name as Variable),
    labels: Object.fromEntries(
      notes.flatMap(([name, { label }]) => (label ? [[name, label]] : [])),
    ),
    series_names: open.names,
  };
  return `${JSON.stringify(head).slice(0, -1)},"data":{`;
}

/** Returns the tokens of the bookmark's block with their punctuation, and the next block's bookmark. */
function blockAt(content: Content, { arrays, block }: Bookmark): [Token[], Bookmark | undefined] {
  const [array, ...later] = arrays;
  const blockCount = array.isConstant ? 1 : content.blockCount;
  const opening = block === 0 ? `"${array.name}":[` : ',';
  const tokens = [opening, ...(blockCount > 0 ? content.tokens(array, block) : [])];
  if (block + 1 < blockCount) return [tokens, { arrays, block: block + 1, position: 0 }];
  if (later.length === 0) return [[...tokens, ']}}'], undefined];
  return [[...tokens, '],'], { arrays: later, block: 0, position: 0 }];
}

function writePiece(content: Content, start: Bookmark, head = ''): JsonPiece {
  const texts = [head];
  let next: Bookmark | undefined = start;
  for (let written = 0; next && written < VALUES_PER_PIECE;) {
    const [tokens, following] = blockAt(content, next);
    const length = totalLength(tokens);
    const stretch = Math.max(VALUES_PER_PIECE, Math.ceil(length / MAX_PIECES_PER_BLOCK));
    const end: number = Math.min(length, next.position + stretch);
    texts.push(textBetween(tokens, next.position, end));
    written += end - next.position;
    next = end < length ? { ...next, position: end } : following;
  }
  if (!next) latest = undefined;
  // Buffer.from is no use here: its small results share a pool that cannot go to another thread.
  return { bytes: new TextEncoder().encode(texts.join('')), next };
}

/** Writes the piece that starts at the bookmark, or the first piece if there is no bookmark. */
export function graphJson(
  open: OpenGraph,
  mapping: MappingItem[],
  query: DataQuery,
  bookmark?: Bookmark,
): JsonPiece {
  const content = currentContent(open, query);
  if (bookmark) return writePiece(content, bookmark);
  const summary = content.summary();
  const start = { arrays: summary.arrays, block: 0, position: 0 };
  return writePiece(content, start, headText(open, mapping, summary));
}
