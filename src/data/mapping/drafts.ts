/** First drafts for the editor: of a source that the user picked, or of a graph left unmapped. */
import { apiAxes } from '../../model/graphs/apiNames.ts';
import type { StartingDraft, Suggestion } from '../../model/graphs/editing.ts';
import {
  allowsErrorBars,
  GRAPH_KINDS,
  isGeometry,
  kindOf,
  type DataAxis,
  type GraphType,
} from '../../model/graphs/kinds.ts';
import type { Axis, DraftItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { conversion } from '../../model/units/convert.ts';
import { attempt, cannotRead, DataError, unlessDamaged } from '../errors.ts';
import { templateUnit } from '../graphs/field.ts';
import { errorBarsOf, withCoordinates } from '../layouts/general/complete.ts';
import { nameIndexOf } from '../layouts/general/propose.ts';
import { MAX_SERIES } from '../limits.ts';
import { allSources } from '../sources/listing.ts';
import type { OpenFile } from '../sources/openFile.ts';
import type { SourceArray } from '../sources/sourceArray.ts';
import { landmarksOf } from './automatic.ts';
import { checkMapping } from './check.ts';
import { customTemplate } from './custom.ts';

const mostSuggestions = 6;
/** In a file of more sources, only names give candidates. */
const mostOpened = 2000;
const mostRowsAtFirst = 16;

const check = (file: OpenFile, graph: GraphTemplate, items: DraftItem[]) =>
  attempt(() => checkMapping(file, graph, items, landmarksOf(file)));

const isLead = ({ variable }: DraftItem): boolean => variable === 'y' || variable === 'y1';

function valuesOf(file: OpenFile, graph: GraphTemplate, source: SourceArray): DraftItem[] {
  if (isGeometry(kindOf(graph))) {
    const pair: DraftItem[] = [{ variable: 'y2', source: source.path }];
    return [{ variable: 'y1', source: source.path }, ...(source.shape.includes(2) ? pair : [])];
  }
  const hasBars = allowsErrorBars(kindOf(graph));
  return [{ variable: 'y', source: source.path }, ...(hasBars ? errorBarsOf(file, source) : [])];
}

/** The source with the coordinates that the file gives it, where those fit this graph. */
function withOwnCoordinates(file: OpenFile, graph: GraphTemplate, source: SourceArray) {
  const isLarge = allSources(file).length > mostOpened;
  const known = (isLarge ? file.proposalsFor(graph.key) : file.proposals()).filter(({ items }) => {
    const leads = items.filter(isLead);
    return leads.length === 1 && leads[0].source === source.path;
  });
  const found = withCoordinates(file, nameIndexOf(file), graph, valuesOf(file, graph, source));
  const drafts = [...known, ...found].map(({ items }) => items);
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
  const roles = apiAxes([...new Set<DataAxis>([...drawn, isLine ? 'series' : 'time', 'time'])]);
  const axes = source.shape.map((_, axis): Axis => roles[long.indexOf(axis)] ?? 0);
  const isTall = source.shape[axes.indexOf('series')] > MAX_SERIES;
  const rows = isTall ? Array.from({ length: mostRowsAtFirst }, (_, row) => row) : undefined;
  return [{ variable: 'y', source: source.path, axes, rows }];
}

/** By the number of long axes; the last is the choice where the file gives no coordinates. */
const likelyTypes: GraphType[][] = [['0D'], ['0D', '1D'], ['1D', '0D', '2D'], ['1D', '2D'], ['3D']];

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
  const types = target.type ? [target.type] : likelyTypes[Math.min(rank, 4)];
  const options = types.flatMap((type) => {
    const graph = customTemplate(type);
    const { fitting, drafts } = withOwnCoordinates(file, graph, source);
    const mapping = fitting ?? (isGeometry(kindOf(graph)) ? drafts.at(-1) : undefined);
    const coordinates = mapping?.filter(
      ({ variable, source: at }) =>
        !variable.startsWith('y') && file.source(at as string).shape.some((length) => length > 1),
    ).length;
    const ramps = mapping?.filter(({ ramp }) => ramp).length ?? 0;
    return mapping ? [{ type, mapping, known: (coordinates ?? 0) + ramps }] : [];
  });
  // Time alone says more for rows of traces than for a profile against an index.
  const merit = ({ type, known }: (typeof options)[number]): number =>
    known + (type === '0D' ? 0.5 : 0) + (type === '2D' && rank > 2 ? 0.5 : 0);
  const [best] = options.sort((a, b) => merit(b) - merit(a));
  if (best && (best.known > 0 || rank === 0 || isGeometry(GRAPH_KINDS[best.type]))) {
    return { type: best.type, mapping: best.mapping };
  }
  const type = types.at(-1) as GraphType;
  return { type, mapping: againstIndices(type, source) };
}

function byUnit(file: OpenFile, graph: GraphTemplate): Suggestion[] {
  const unit = templateUnit(graph, 'y');
  if (['', '1'].includes(unit) || allSources(file).length > mostOpened) return [];
  const taken = new Set(file.proposals().flatMap(({ items }) => items.map(({ source }) => source)));
  const suggestions: Suggestion[] = [];
  for (const path of allSources(file)) {
    const source = taken.has(path) ? undefined : file.usable(path);
    const [stated] = unlessDamaged(() => [source?.unit()?.text]);
    if (!source || !stated || !conversion(stated, unit)) continue;
    const { fitting } = withOwnCoordinates(file, graph, source);
    const reason = `${path} is in ${stated}, but its name does not say what it is.`;
    if (fitting && suggestions.push({ mapping: fitting, reason }) === mostSuggestions) break;
  }
  return suggestions;
}

export function suggestionsFor(file: OpenFile, graph: GraphTemplate): Suggestion[] {
  const proposed = file
    .proposalsFor(graph.key)
    .filter(({ items }) => items.some(isLead))
    .filter(({ items }) => items.every(({ source }) => source && file.find(source)))
    .slice(0, mostSuggestions)
    .map(({ items, doubt }): Suggestion => {
      const checked = doubt ? { doubt } : check(file, graph, items);
      const reason = checked instanceof DataError ? checked.message : checked.doubt;
      return { mapping: items, reason: reason ?? null };
    });
  return proposed.length > 0 ? proposed : byUnit(file, graph);
}
