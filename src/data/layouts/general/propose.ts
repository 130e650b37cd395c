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
import { meaningsOf, wordsOf } from '../../mapping/names.ts';
import { templateUnit } from '../../mapping/servedUnit.ts';
import { isFamily } from '../../mapping/vocabulary.ts';
import { perObject } from '../../memo.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import { sizeOf } from '../../sources/sourceArray.ts';
import { errorBarsOf, withCoordinates } from './complete.ts';
import { indexByName, meaningfulParts, type NamedSource, type NameIndex } from './indexByName.ts';
import { joinedProfiles } from './ownGrids.ts';

interface Candidate {
  rank: number;
  values: SignalItem[];
  doubt?: string;
}

const MAX_CANDIDATES = 12;

/** These are added to the rank of a candidate. The one with the lowest rank is proposed first. */
const SETTING_PENALTY = 1000;
const SCALAR_PENALTY = 2000;
const WEAK_NAME_PENALTY = 3000;
const WRONG_UNIT_PENALTY = 4000;

/** Under these groups a familiar name means something else. */
const OTHER_QUANTITY_GROUP =
  /^(neutrals?|gas|impurity|impurities|errors?|uncertaint(y|ies)|sigma|std|residuals?|weights?)$/;
/** Under these groups a familiar name is a setting, which yields to a result of the same name. */
const SETTINGS_GROUP =
  /^(ref|reference|targets?|requests?|inputs?|config|settings|params|parameters|initial)$/;

const wordsAbove = (path: string): string[] =>
  meaningfulParts(path)
    .slice(0, -1)
    .flatMap(wordsOf)
    .map((word) => word.toLowerCase());

const rankOf = ({ path, rank }: NamedSource): number =>
  rank + (wordsAbove(path).some((word) => SETTINGS_GROUP.test(word)) ? SETTING_PENALTY : 0);

/** Returns why a name is not enough to claim a graph, if it is not. */
function doubtOfName(file: OpenFile, index: NameIndex, named: NamedSource): string | undefined {
  const { path, meaning, weakness } = named;
  if (weakness === 'vague') return `The name of ${path} does not say which average it is.`;
  if (!weakness) return undefined;
  // A triangularity has no unit, but it comes with an elongation.
  const isBacked = meaning === 'DELTA' ? index('KAPPA').length > 0 : file.usable(path)?.unit();
  return isBacked ? undefined : `${path} states no unit, and its name can mean other things.`;
}

function curveCandidates(index: NameIndex, key: string): Candidate[] {
  const pair = (r: NamedSource, z: NamedSource): Candidate => ({
    rank: rankOf(r),
    values: [
      { variable: 'r', source: r.path, series_names: [curveName(r.path)] },
      { variable: 'z', source: z.path },
    ],
  });
  const groupOf = ({ path }: NamedSource): string => meaningfulParts(path).slice(0, -1).join('/');
  const apart = index(`${key} r`)
    .slice(0, MAX_CANDIDATES)
    .flatMap((r) =>
      index(`${key} z`)
        .filter((z) => z.rank === r.rank && groupOf(z) === groupOf(r))
        .map((z) => pair(r, z)),
    );
  return [...apart, ...index(`${key} rz`).map((both) => pair(both, both))];
}

/** Returns the name of a curve, such as `boundary` for both `boundary_r` and `boundary/r`. */
function curveName(path: string): string {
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
    const hasErrorBars = allowsErrorBars(kindOf(graph));
    const errors = hasErrorBars ? errorBarsOf(file, file.source(named.path)) : [];
    const doubt = doubtOfName(file, index, named);
    return {
      rank: rankOf(named) + (doubt ? WEAK_NAME_PENALTY : 0),
      values: [{ variable: 'value', source: named.path }, ...errors],
      doubt,
    };
  });
}

/**
 * Returns undefined if the shapes do not fit the graph, and otherwise any doubt about them. Units
 * are ignored here, because a wrong unit is worth telling the user about.
 */
function fitShapes(
  file: OpenFile,
  graph: GraphTemplate,
  { items }: Proposal,
): { doubt?: string } | undefined {
  const wanted = variablesOf(kindOf(graph)).filter((variable) => variable !== 'time');
  if (!wanted.every((variable) => items.some((item) => item.variable === variable)))
    return undefined;
  const group = Object.fromEntries(
    items.filter(({ variable }) => !isErrorBar(variable)).map((item) => [item.variable, item]),
  );
  const arrangements = attempt(() => bestArrangements(file, graph, group));
  if (arrangements instanceof DataError) return undefined;
  const { source } = group[mainPart(graph)];
  const axes = arrangements[0].axes[mainPart(graph)] ?? [];
  const isTimeless = !group.time && !isMachineOutline(graph);
  if (
    kindOf(graph).drawnAs === 'points' &&
    isTimeless &&
    axes.includes('point') &&
    (graph.key === 'MCE' || sizeOf(file.source(source)) > 8)
  )
    return undefined;
  const mayHaveRows =
    isFamily(graph.key) || isGeometry(kindOf(graph)) || ['TI', 'NI'].includes(graph.key);
  const rows = file.source(source).dimensions()[axes.indexOf('series')];
  const isOfShots = meaningsOf(posix.basename(rows?.scale ?? rows?.label ?? '')).some(
    ({ meaning }) => meaning === 'shot',
  );
  return axes.includes('series') && !mayHaveRows && !isOfShots
    ? { doubt: `${source} holds several signals.` }
    : {};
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
    // A dataset that holds no numbers is no candidate, but one that is damaged is worth reporting.
    const holdsNoNumbers = /empty|table|text|dimension|real numbers/.test(source.problem);
    return holdsNoNumbers
      ? undefined
      : {
          graph: graph.key,
          items: values,
          doubt: `${source.path} cannot be read: ${source.problem}.`,
        };
  }
  const other = wordsAbove(source.path).find((word) => OTHER_QUANTITY_GROUP.test(word));
  for (const proposal of withCoordinates(file, index, graph, values, taken)) {
    const fit = fitShapes(file, graph, proposal);
    if (!fit) continue;
    return {
      ...proposal,
      doubt: proposal.doubt ?? fit.doubt ?? (other && `${source.path} is under "${other}".`),
    };
  }
  return undefined;
}

/** Proposes all the signals of a family as one graph, each against its own time. */
function familyProposal(file: OpenFile, index: NameIndex, graph: GraphTemplate): Proposal[] {
  const unit = templateUnit(graph, 'value');
  const members = index(graph.key)
    .filter((named) => !doubtOfName(file, index, named))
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
  const times = items.filter(({ variable }) => variable === 'time');
  const isShared = new Set(times.map((time) => JSON.stringify(time))).size === 1;
  return [
    {
      graph: graph.key,
      items: isShared ? [times[0], ...items.filter(({ variable }) => variable === 'value')] : items,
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
    .slice(0, MAX_CANDIDATES)
    .flatMap(({ rank, values, doubt }) => {
      const proposal = proposalFor(file, index, graph, values, taken);
      if (!proposal) return [];
      const hasSuitableUnit = !(
        attempt(() => completeItems(file, graph, toDraft(graph, values))) instanceof DataError
      );
      const isTrace = proposal.items.some(
        ({ variable, source, ramp }) =>
          variable === 'time' && (ramp || sizeOf(file.source(source)) > 1),
      );
      // A setting, such as a scalar `ip`, yields to a signal.
      return [
        {
          rank: rank + (isTrace ? 0 : SCALAR_PENALTY) + (hasSuitableUnit ? 0 : WRONG_UNIT_PENALTY),
          proposal: { ...proposal, doubt: doubt ?? proposal.doubt },
          path: values[0].source,
        },
      ];
    })
    .sort((a, b) => a.rank - b.rank);
  const equallyGood = fitting.filter(({ rank }) => rank === fitting[0].rank);
  const joined = joinedProfiles(
    file,
    equallyGood.map(({ proposal }) => proposal),
  );
  const apart = fitting.map(({ proposal, path }, i) => {
    const alternative = equallyGood.find((other) => other.path !== path)?.path;
    const isOnly = i === 0 && !alternative;
    return {
      ...proposal,
      doubt:
        proposal.doubt ??
        (isOnly ? undefined : `${alternative ?? posix.basename(path)} fits this graph too.`),
    };
  });
  return joined ? [joined, ...apart] : apart;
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
