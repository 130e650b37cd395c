/** Proposes mappings from names, scales, lengths, units and neighbours. */
import { posix } from 'node:path';
import { CATALOGUE } from '../../../model/graphs/catalogue.ts';
import {
  allowsErrorBars,
  isGeometry,
  isMap,
  isProfile,
  kindOf,
  variablesOf,
} from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { conversion } from '../../../model/units/convert.ts';
import { attempt, DataError } from '../../errors.ts';
import { MAX_SERIES } from '../../limits.ts';
import { isErrorBar, mainPart, toDraft, type SignalItem } from '../../mapping/apiItems.ts';
import { bestArrangements, isMachineOutline } from '../../mapping/axes.ts';
import { completeItems } from '../../mapping/items.ts';
import { wordsOf } from '../../mapping/names.ts';
import { templateUnit } from '../../mapping/servedUnit.ts';
import { isFamily } from '../../mapping/vocabulary.ts';
import { perObject } from '../../memo.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import { sizeOf } from '../../sources/sourceArray.ts';
import { errorBarsOf, withCoordinates } from './complete.ts';
import { indexByName, meaningfulParts, type Named, type NameIndex } from './indexByName.ts';

interface Candidate {
  rank: number;
  values: SignalItem[];
}

const mostCandidates = 12;

/** Under these groups a familiar name means something else, or is only second best. */
const otherThing =
  /^(neutrals?|gas|impurity|impurities|errors?|uncertaint(y|ies)|sigma|std|residuals?|weights?)$/;
const secondBest =
  /^(ref|reference|targets?|requests?|inputs?|config|settings|params|parameters|initial)$/;

const wordsAbove = (path: string): string[] =>
  meaningfulParts(path)
    .slice(0, -1)
    .flatMap(wordsOf)
    .map((word) => word.toLowerCase());

const rankOf = ({ path, rank }: Named): number =>
  rank + (wordsAbove(path).some((word) => secondBest.test(word)) ? 1000 : 0);

function curveCandidates(index: NameIndex, key: string): Candidate[] {
  const pair = (r: Named, z: Named): Candidate => ({
    rank: rankOf(r),
    values: [
      { variable: 'r', source: r.path, series_names: [tellingName(r.path)] },
      { variable: 'z', source: z.path },
    ],
  });
  const home = ({ path }: Named): string => meaningfulParts(path).slice(0, -1).join('/');
  const apart = index(`${key} r`)
    .slice(0, mostCandidates)
    .flatMap((r) =>
      index(`${key} z`)
        .filter((z) => z.rank === r.rank && home(z) === home(r))
        .map((z) => pair(r, z)),
    );
  return [...apart, ...index(`${key} rz`).map((both) => pair(both, both))];
}

/** `boundary` for `boundary_r` and for `boundary/r`. */
function tellingName(path: string): string {
  const [parent, name] = ['', ...meaningfulParts(path)].slice(-2);
  return (
    wordsOf(name)
      .filter((word) => !/^r$/i.test(word))
      .join(' ') || parent
  );
}

function candidatesFor(file: OpenFile, index: NameIndex, graph: GraphTemplate): Candidate[] {
  if (isGeometry(kindOf(graph))) return curveCandidates(index, graph.key);
  const meaning = { R_AXIS: 'MCE r', Z_AXIS: 'MCE z' }[graph.key] ?? graph.key;
  return index(meaning).map((named) => {
    const hasBars = allowsErrorBars(kindOf(graph));
    const errors = hasBars ? errorBarsOf(file, file.source(named.path)) : [];
    return { rank: rankOf(named), values: [{ variable: 'value', source: named.path }, ...errors] };
  });
}

/** Whether the shapes fit, whatever the units: a wrong unit is worth telling the user about. */
function shapeDoubt(
  file: OpenFile,
  graph: GraphTemplate,
  { items }: Proposal,
): string | false | undefined {
  const wanted = variablesOf(kindOf(graph)).filter((variable) => variable !== 'time');
  if (!wanted.every((variable) => items.some((item) => item.variable === variable))) return false;
  const group = Object.fromEntries(
    items.filter(({ variable }) => !isErrorBar(variable)).map((item) => [item.variable, item]),
  );
  const arrangements = attempt(() => bestArrangements(file, graph, group));
  if (arrangements instanceof DataError) return false;
  const { source } = group[mainPart(graph)];
  const axes = arrangements[0].axes[mainPart(graph)] ?? [];
  const isTimeless = !group.time && !isMachineOutline(graph);
  if (
    kindOf(graph).drawnAs === 'points' &&
    isTimeless &&
    axes.includes('point') &&
    (graph.key === 'MCE' || sizeOf(file.source(source)) > 8)
  )
    return false;
  const mayHaveRows =
    isFamily(graph.key) || isGeometry(kindOf(graph)) || ['TI', 'NI'].includes(graph.key);
  return axes.includes('series') && !mayHaveRows ? `${source} holds several signals.` : undefined;
}

function proposalFor(
  file: OpenFile,
  index: NameIndex,
  graph: GraphTemplate,
  values: SignalItem[],
  taken: string[],
): Proposal | undefined {
  const source = file.source(values[0].source);
  if (source.problem) {
    const isPlain = /empty|table|text|dimension|real numbers/.test(source.problem);
    return isPlain
      ? undefined
      : {
          graph: graph.key,
          items: values,
          doubt: `${source.path} cannot be read: ${source.problem}.`,
        };
  }
  const other = wordsAbove(source.path).find((word) => otherThing.test(word));
  for (const proposal of withCoordinates(file, index, graph, values, taken)) {
    const doubt = shapeDoubt(file, graph, proposal);
    if (doubt === false) continue;
    return {
      ...proposal,
      doubt: proposal.doubt ?? doubt ?? (other && `${source.path} is under "${other}".`),
    };
  }
  return undefined;
}

/** All the members of the largest group of them, each against its own time. */
function familyProposal(file: OpenFile, index: NameIndex, graph: GraphTemplate): Proposal[] {
  const unit = templateUnit(graph, 'value');
  const members = index(graph.key)
    .filter(({ path }) => conversion(file.usable(path)?.unit()?.text ?? unit, unit))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }))
    .slice(0, MAX_SERIES + 1)
    .flatMap(({ path }) => {
      const [parent, name] = ['', ...meaningfulParts(path)].slice(-2);
      const isOwnName =
        !/^(current|voltage|flux|field|i|v|b)$/i.test(name) ||
        file.source(path).shape.filter((n) => n > 1).length > 1;
      const values: SignalItem = {
        variable: 'value',
        source: path,
        series_names: isOwnName ? undefined : [parent],
      };
      const proposal = proposalFor(file, index, graph, [values], []);
      return proposal?.items.length === 2 && sizeOf(file.source(path)) > 1 ? [proposal] : [];
    });
  if (members.length === 0) return [];
  const items = members.flatMap((member) => member.items);
  const clocks = items.filter(({ variable }) => variable === 'time');
  const isShared = new Set(clocks.map((clock) => JSON.stringify(clock))).size === 1;
  return [
    {
      graph: graph.key,
      items: isShared
        ? [clocks[0], ...items.filter(({ variable }) => variable === 'value')]
        : items,
      doubt: members.find(({ doubt }) => doubt)?.doubt,
    },
  ];
}

function proposalsFor(
  file: OpenFile,
  index: NameIndex,
  graph: GraphTemplate,
  taken: string[],
): Proposal[] {
  if (isFamily(graph.key)) return familyProposal(file, index, graph);
  const fitting = candidatesFor(file, index, graph)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, mostCandidates)
    .flatMap(({ rank, values }) => {
      const proposal = proposalFor(file, index, graph, values, taken);
      if (!proposal) return [];
      const suits = !(
        attempt(() => completeItems(file, graph, toDraft(graph, values))) instanceof DataError
      );
      const isTrace = proposal.items.some(
        ({ variable, source, ramp }) =>
          variable === 'time' && (ramp || sizeOf(file.source(source)) > 1),
      );
      // A setting, such as a scalar `ip`, yields to a signal.
      return [
        {
          rank: rank + (isTrace ? 0 : 2000) + (suits ? 0 : 4000),
          proposal,
          path: values[0].source,
        },
      ];
    })
    .sort((a, b) => a.rank - b.rank);
  const rivals = fitting.filter(({ rank }) => rank === fitting[0].rank);
  return fitting.map(({ proposal, path }, i) => {
    const rival = rivals.find((other) => other.path !== path)?.path;
    const isOnly = i === 0 && !rival;
    return {
      ...proposal,
      doubt:
        proposal.doubt ??
        (isOnly ? undefined : `${rival ?? posix.basename(path)} fits this graph too.`),
    };
  });
}

export const nameIndexOf = perObject(indexByName);

export function* proposeByName(file: OpenFile): Iterable<Proposal> {
  const index = nameIndexOf(file);
  // The R of the flux map's grid is no profile's coordinate, even where the lengths agree.
  const gridRadii: string[] = [];
  for (const graph of CATALOGUE) {
    const proposals = proposalsFor(file, index, graph, isProfile(kindOf(graph)) ? gridRadii : []);
    for (const { variable, source } of proposals.flatMap(({ items }) => items)) {
      if (variable === 'r' && isMap(kindOf(graph))) gridRadii.push(source);
    }
    yield* proposals;
  }
}
