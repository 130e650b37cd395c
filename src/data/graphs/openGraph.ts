import { kindOf } from '../../model/graphs/kinds.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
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
  return !kindOf(graph).hasFrames
    ? { graph, axes, names, kind: 'traces', traces: openTraces(signals, !!mapping.ascending) }
    : { graph, axes, names, kind: 'frames', frames: openFrames(graph, signals) };
}

const mostPerFile = 256;
const opened = new WeakMap<OpenFile, Map<string, OpenGraph>>();

/** Keeps a graph open with its file, so that its axes and summaries are read once. */
export function openGraph(file: OpenFile, request: GraphRequest): OpenGraph {
  const known = opened.get(file) ?? new Map<string, OpenGraph>();
  opened.set(file, known);
  const key = JSON.stringify([request.graph, request.mapping]);
  const graph = known.get(key) ?? open(file, request);
  if (known.size >= mostPerFile) known.clear();
  known.set(key, graph);
  return graph;
}
