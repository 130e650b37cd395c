/** Makes first drafts for the editor, of a source that the user picked or of an unmapped graph. */
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { StartingDraft, Suggestion } from '../../model/graphs/editing.ts';
import {
  allowsErrorBars,
  GRAPH_KINDS,
  hasSlices,
  isGeometry,
  isMap,
  kindOf,
  type DataAxis,
  type GraphKind,
  type GraphType,
} from '../../model/graphs/kinds.ts';
import type { DraftItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { conversion } from '../../model/units/convert.ts';
import { attempt, cannotRead, DataError, unlessDamaged } from '../errors.ts';
import { errorBarsOf, withCoordinates } from '../layouts/general/complete.ts';
import { nameIndexOf } from '../layouts/general/propose.ts';
import { MAX_SERIES } from '../limits.ts';
import { allSources } from '../sources/listing.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { sizeOf, type SourceArray } from '../sources/sourceArray.ts';
import {
  axesToApi,
  isCoordinate,
  mainPart,
  partOfSlot,
  toDraft,
  type AxisUse,
  type SignalItem,
} from './apiItems.ts';
import { automaticMappingsOf, judgedProposals } from './automatic.ts';
import { checkMapping } from './check.ts';
import { customTemplate } from './custom.ts';
import { templateUnit } from './servedUnit.ts';

const MAX_SUGGESTIONS = 6;
/** In a file of more sources than this, candidates are found by their names alone. */
const MAX_OPENED_SOURCES = 2000;
/** A draft of an array with more rows than a graph can have starts with this many. */
const INITIAL_ROW_COUNT = 16;

const check = (file: OpenFile, graph: GraphTemplate, items: DraftItem[]) =>
  attempt(() => checkMapping(file, graph, items, automaticMappingsOf(file)));

function valuesOf(file: OpenFile, graph: GraphTemplate, source: SourceArray): SignalItem[] {
  if (isGeometry(kindOf(graph))) {
    const z: SignalItem[] = source.shape.includes(2)
      ? [{ variable: 'z', source: source.path }]
      : [];
    return [{ variable: 'r', source: source.path }, ...z];
  }
  const errorBars = allowsErrorBars(kindOf(graph)) ? errorBarsOf(file, source) : [];
  return [{ variable: 'value', source: source.path }, ...errorBars];
}

/** Drafts a source with the coordinates that the file gives it, and finds a draft that fits the graph. */
function withOwnCoordinates(file: OpenFile, graph: GraphTemplate, source: SourceArray) {
  const isLarge = allSources(file).length > MAX_OPENED_SOURCES;
  const proposed = (isLarge ? file.proposalsFor(graph.key) : file.proposals()).flatMap(
    ({ graph: key, items }) => {
      const proposedGraph = findTemplate(key);
      if (!proposedGraph) return [];
      const mainItems = items.filter(({ variable }) => variable === mainPart(proposedGraph));
      const isOfSource = mainItems.length === 1 && mainItems[0].source === source.path;
      return isOfSource ? [toDraft(proposedGraph, items)] : [];
    },
  );
  const found = withCoordinates(file, nameIndexOf(file), graph, valuesOf(file, graph, source));
  const drafts = [...proposed, ...found.map(({ items }) => toDraft(graph, items))];
  return {
    drafts,
    fitting: drafts.find((items) => !(check(file, graph, items) instanceof DataError)),
  };
}

/** Any array can be drawn against its indices. The axes that are left over stay at their start. */
function againstIndices(type: GraphType, source: SourceArray): DraftItem[] {
  const long = [...source.shape.keys()].filter((axis) => source.shape[axis] > 1).reverse();
  const kind = GRAPH_KINDS[type];
  const isLine = kind.drawnAs === 'lines';
  if (isLine) long.sort((a, b) => source.shape[b] - source.shape[a]);
  const drawn: DataAxis[] = isGeometry(kind) ? ['point'] : kind.requiredAxes;
  const roles = [...new Set<DataAxis>([...drawn, isLine ? 'series' : 'time', 'time'])];
  const axes = source.shape.map((_, axis): AxisUse => roles[long.indexOf(axis)] ?? 0);
  const hasTooManyRows = source.shape[axes.indexOf('series')] > MAX_SERIES;
  const rows = hasTooManyRows
    ? Array.from({ length: INITIAL_ROW_COUNT }, (_, row) => row)
    : undefined;
  return [{ variable: API_NAMES.value, source: source.path, axes: axesToApi(axes), rows }];
}

/**
 * The types of graph to try for a source, by its number of axes that are longer than 1. The last of
 * each list is the choice where the file gives no coordinates.
 */
const LIKELY_TYPES: GraphType[][] = [
  ['0D'],
  ['0D', '1D'],
  ['1D', '0D', '2D'],
  ['1D', '2D'],
  ['3D'],
];

/** Counts the coordinates of a draft that vary, as arrays or as a start and a step. */
function countCoordinates(file: OpenFile, graph: GraphTemplate, draft: DraftItem[]): number {
  const arrays = draft.filter(
    ({ variable, source }) =>
      isCoordinate(graph, partOfSlot(graph, variable)) && sizeOf(file.source(source as string)) > 1,
  );
  return arrays.length + draft.filter(({ ramp }) => ramp).length;
}

/** Breaks a tie between kinds of graph for which the file has equally many coordinates. */
function isPreferred(kind: GraphKind, rank: number): boolean {
  // With time alone, rows of traces say more than a profile against an index.
  return !kind.hasFrames || (isMap(kind) && !hasSlices(kind) && rank > 2);
}

export function startingDraft(
  file: OpenFile,
  path: string,
  target: { graph?: GraphTemplate; type?: GraphType },
): StartingDraft {
  const source = file.source(path);
  if (source.problem) throw cannotRead(path, source.problem);
  if (target.graph) {
    const { fitting, drafts } = withOwnCoordinates(file, target.graph, source);
    return { type: target.graph.type.name, mapping: fitting ?? drafts[0] };
  }
  const rank = source.shape.filter((length) => length > 1).length;
  const types = target.type ? [target.type] : LIKELY_TYPES[Math.min(rank, 4)];
  const options = types.flatMap((type) => {
    const graph = customTemplate(type);
    const { fitting, drafts } = withOwnCoordinates(file, graph, source);
    const mapping = fitting ?? (isGeometry(kindOf(graph)) ? drafts.at(-1) : undefined);
    return mapping ? [{ type, mapping, known: countCoordinates(file, graph, mapping) }] : [];
  });
  const merit = ({ type, known }: (typeof options)[number]): number =>
    known + (isPreferred(GRAPH_KINDS[type], rank) ? 0.5 : 0);
  const [best] = options.sort((a, b) => merit(b) - merit(a));
  if (best && (best.known > 0 || rank === 0 || isGeometry(GRAPH_KINDS[best.type]))) {
    return { type: best.type, mapping: best.mapping };
  }
  const type = types.at(-1) as GraphType;
  return { type, mapping: againstIndices(type, source) };
}

/** Suggests sources whose unit suits the graph, though their names mean nothing. */
function byUnit(file: OpenFile, graph: GraphTemplate): Suggestion[] {
  const unit = templateUnit(graph, 'value');
  if (['', '1'].includes(unit) || allSources(file).length > MAX_OPENED_SOURCES) return [];
  const taken = new Set(file.proposals().flatMap(({ items }) => items.map(({ source }) => source)));
  const suggestions: Suggestion[] = [];
  for (const path of allSources(file)) {
    const source = taken.has(path) ? undefined : file.usable(path);
    const [stated] = unlessDamaged(() => [source?.unit()?.text]);
    if (!source || !stated || !conversion(stated, unit)) continue;
    const { fitting } = withOwnCoordinates(file, graph, source);
    const reason = `${path} is in ${stated}, but its name does not say what it is.`;
    if (fitting) suggestions.push({ mapping: fitting, reason });
    if (suggestions.length === MAX_SUGGESTIONS) break;
  }
  return suggestions;
}

export function suggestionsFor(file: OpenFile, graph: GraphTemplate): Suggestion[] {
  const judged = judgedProposals(file, graph, MAX_SUGGESTIONS);
  if (judged.length === 0) return byUnit(file, graph);
  return judged.map(({ draft, reason = null }) => ({ mapping: draft, reason }));
}
