import { LRUCache } from 'lru-cache';
import { kindOf } from '../../model/graphs/kinds.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { perObject } from '../memo.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { openFrames, type Frames } from './frames.ts';
import { openMapping, type OpenMapping } from './signals.ts';
import { openTraces, type Trace } from './traces.ts';

export interface GraphRequest {
  graph: GraphTemplate;
  mapping: StoredMapping;
}

export type OpenGraph = { graph: GraphTemplate; axes: OpenMapping['axes']; names: string[] } & (
  | { kind: 'traces'; traces: Trace[] }
  | { kind: 'frames'; frames: Frames }
);

function open(file: OpenFile, { graph, mapping }: GraphRequest): OpenGraph {
  const { signals, axes } = openMapping(file, graph, mapping.items);
  const names = signals.flatMap(({ rows }) => rows.map(({ name }) => name));
  return kindOf(graph).hasFrames
    ? { graph, axes, names, kind: 'frames', frames: openFrames(graph, signals) }
    : { graph, axes, names, kind: 'traces', traces: openTraces(signals, !!mapping.ascending) };
}

const MAX_OPEN_GRAPHS_PER_FILE = 256;

const openGraphsOf = perObject(
  (file: OpenFile) =>
    new LRUCache<string, OpenGraph, GraphRequest>({
      max: MAX_OPEN_GRAPHS_PER_FILE,
      memoMethod: (_key, _previous, { context }) => open(file, context),
    }),
);

/** Keeps a graph open with its file, so that its axes and summaries are read once. */
export function openGraph(file: OpenFile, request: GraphRequest): OpenGraph {
  const key = JSON.stringify([request.graph, request.mapping]);
  return openGraphsOf(file).memo(key, { context: request });
}
