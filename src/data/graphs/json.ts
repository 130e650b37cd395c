/**
 * Graph data as JSON, a piece at a time. A bookmark is all that passes from one piece to the next,
 * so a client that stops reading holds one piece, and any reader thread can write the next.
 */
import type { DataQuery, GraphData } from '../../model/graphs/data.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { Variable } from '../../model/graphs/template.ts';
import { contentOf, type Content, type DataArray, type Outline } from './jsonContent.ts';
import { textBetween, totalLength, type Token } from './jsonText.ts';
import type { OpenGraph } from './openGraph.ts';

/** A piece of this many values is about 600 kB of text, and takes some milliseconds. */
const valuesPerPiece = 2 ** 15;
/** A block may have to be read again for each of its pieces, so a huge one gets larger pieces. */
const mostPiecesPerBlock = 8;

export interface Bookmark {
  /** Those that are still to be written. `block` and `position` are within the first. */
  arrays: DataArray[];
  block: number;
  position: number;
}

export interface JsonPiece {
  bytes: Uint8Array;
  /** It is absent from the last piece. */
  next?: Bookmark;
}

/** The reply that was written last, with the block that it has read. */
let latest: { open: OpenGraph; query: string; content: Content } | undefined;

function currentContent(open: OpenGraph, query: DataQuery): Content {
  const key = JSON.stringify(query);
  if (latest?.open !== open || latest.query !== key) {
    latest = { open, query: key, content: contentOf(open, query) };
  }
  return latest.content;
}

function headText(open: OpenGraph, mapping: MappingItem[], { shape, timeCount }: Outline): string {
  const notes = Object.entries(open.axes);
  const units = Object.fromEntries(notes.map(([variable, { unit }]) => [variable, unit]));
  const head: Omit<GraphData, 'data'> = {
    graph: open.graph,
    mapping,
    shape,
    time_count: timeCount,
    units: { y: units.y1, ...units },
    assumed_units: notes.filter(([, { assumed }]) => assumed).map(([name]) => name as Variable),
    labels: Object.fromEntries(
      notes.flatMap(([name, { label }]) => (label ? [[name, label]] : [])),
    ),
    series_names: open.names,
  };
  return `${JSON.stringify(head).slice(0, -1)},"data":{`;
}

/** The tokens of the bookmark's block with their punctuation, and the bookmark of the block after. */
function blockAt(content: Content, { arrays, block }: Bookmark): [Token[], Bookmark | undefined] {
  const [array, ...later] = arrays;
  const blockCount = array.isStill ? 1 : content.blockCount;
  const opening = block === 0 ? `"${array.name}":[` : ',';
  const tokens = [opening, ...(blockCount > 0 ? content.tokens(array, block) : [])];
  if (block + 1 < blockCount) return [tokens, { arrays, block: block + 1, position: 0 }];
  if (later.length === 0) return [[...tokens, ']}}'], undefined];
  return [[...tokens, '],'], { arrays: later, block: 0, position: 0 }];
}

function writePiece(content: Content, start: Bookmark, head = ''): JsonPiece {
  const texts = [head];
  let next: Bookmark | undefined = start;
  for (let written = 0; next && written < valuesPerPiece;) {
    const [tokens, following] = blockAt(content, next);
    const length = totalLength(tokens);
    const stretch = Math.max(valuesPerPiece, Math.ceil(length / mostPiecesPerBlock));
    const end: number = Math.min(length, next.position + stretch);
    texts.push(textBetween(tokens, next.position, end));
    written += end - next.position;
    next = end < length ? { ...next, position: end } : following;
  }
  if (!next) latest = undefined;
  // Not Buffer.from, whose small results share a pool that cannot be handed to another thread.
  return { bytes: new TextEncoder().encode(texts.join('')), next };
}

/** Without a bookmark, it writes the first piece. */
export function graphJson(
  open: OpenGraph,
  mapping: MappingItem[],
  query: DataQuery,
  bookmark?: Bookmark,
): JsonPiece {
  const content = currentContent(open, query);
  if (bookmark) return writePiece(content, bookmark);
  const outline = content.outline();
  const start = { arrays: outline.arrays, block: 0, position: 0 };
  return writePiece(content, start, headText(open, mapping, outline));
}
