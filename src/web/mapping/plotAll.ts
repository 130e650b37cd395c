/** Makes a graph of every map in a group of a file. */
import { group } from 'd3-array';
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import type { SourceEntry, StartingDraft } from '../../model/graphs/editing.ts';
import { GRAPH_KINDS, isMap, kindOf } from '../../model/graphs/kinds.ts';
import type { DraftItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { FileAddress } from '../api/files.ts';
import { applyMapping, createCustomGraph, listSources } from '../api/graphs.ts';
import { fetchDraft, fetchMapping } from './api.ts';
import { groupOf, mapName, mayBeMaps } from './mapGroups.ts';

const PAGE_LENGTH = 1000;
export const MAX_LISTED_SOURCES = 10_000;

export interface MapGroups {
  /** The paths of the arrays that may be maps, by the path of their group. */
  groups: [path: string, sources: string[]][];
  isComplete: boolean;
}

export async function findMapGroups(file: FileAddress): Promise<MapGroups> {
  const entries: SourceEntry[] = [];
  let count = 1;
  for (let offset = 0; offset < Math.min(count, MAX_LISTED_SOURCES); offset += PAGE_LENGTH) {
    // Every path has a slash, so this search lists the whole file.
    const page = await listSources({ ...file, search: '/', offset, limit: PAGE_LENGTH });
    entries.push(...page.results);
    count = page.count;
  }
  return {
    groups: [...group(mayBeMaps(entries), groupOf)],
    isComplete: count <= MAX_LISTED_SOURCES,
  };
}

export interface PlotAllOutcome {
  created: GraphTemplate[];
  /** The graphs that already showed one of the group's maps. */
  existing: GraphTemplate[];
  /** The number of arrays that turned out to be profiles, traces or coordinates. */
  otherCount: number;
  problems: string[];
}

interface PlotAllJob {
  file: FileAddress;
  sources: string[];
  /** All the graphs of the workspace, and those of them that the file is mapped to. */
  graphs: GraphTemplate[];
  mappedIds: string[];
  /** These files are mapped to the new graphs too, where they fit. */
  others: { id: string; label: string }[];
  /** Stopping keeps the graphs that were made so far. */
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

const isValue = ({ variable }: DraftItem): boolean => variable === API_NAMES.value;

async function mapsOnCards({
  file,
  graphs,
  mappedIds,
}: PlotAllJob): Promise<Map<string, GraphTemplate>> {
  const bySource = new Map<string, GraphTemplate>();
  for (const graph of graphs) {
    if (!isMap(kindOf(graph)) || !mappedIds.includes(graph.id)) continue;
    const { mapping } = await fetchMapping(file, graph.id);
    for (const { source } of mapping.filter(isValue)) bySource.set(source, graph);
  }
  return bySource;
}

async function mapOthers(graph: GraphTemplate, { file, others }: PlotAllJob): Promise<string[]> {
  if (others.length === 0) return [];
  const body = { file_ids: others.map(({ id }) => id) };
  const results = await applyMapping({ ...file, graph_id: graph.id, body });
  return results.flatMap(({ detail }, i) =>
    detail ? `${graph.name} in ${others[i].label}: ${detail}` : [],
  );
}

export async function plotAll(job: PlotAllJob): Promise<PlotAllOutcome> {
  const { file, sources, signal, onProgress } = job;
  const onCards = await mapsOnCards(job);
  const existing = sources.flatMap((source) => onCards.get(source) ?? []);
  const outcome: PlotAllOutcome = { created: [], existing, otherCount: 0, problems: [] };

  /** One array that fails does not keep the others from being plotted. This pass is half of the work. */
  async function forEach(
    all: string[],
    from: number,
    act: (source: string) => Promise<void>,
  ): Promise<void> {
    for (const [index, source] of all.entries()) {
      if (signal.aborted) return;
      await act(source).catch(({ message }: Error) =>
        outcome.problems.push(`${source}: ${message}`),
      );
      onProgress(from + (index + 1) / all.length / 2);
    }
  }

  const drafts = new Map<string, StartingDraft>();
  await forEach(
    sources.filter((source) => !onCards.has(source)),
    0,
    async (source) => {
      drafts.set(source, await fetchDraft(file, source, {}));
    },
  );
  // A grid that is stored with an R and a Z for each node is not a map of its own.
  const coordinates = new Set(
    [...drafts].flatMap(([own, { mapping }]) =>
      mapping.flatMap(({ source }) => (source === own ? [] : source)),
    ),
  );
  const maps = [...drafts].filter(
    ([source, { type }]) => isMap(GRAPH_KINDS[type]) && !coordinates.has(source),
  );
  outcome.otherCount = drafts.size - maps.length;

  const names = new Set(job.graphs.map(({ name }) => name));
  await forEach(
    maps.map(([source]) => source),
    0.5,
    async (source) => {
      const body = { ...drafts.get(source)!, name: mapName(source, names), file_id: file.file_id };
      const graph = await createCustomGraph({ workspace_id: file.workspace_id, body });
      names.add(graph.name);
      outcome.created.push(graph);
      outcome.problems.push(...(await mapOthers(graph, job)));
    },
  );
  return outcome;
}
