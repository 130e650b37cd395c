/** Finds a source's coordinates: in its scales, else in named neighbours, else as a start and a step. */
import { posix } from 'node:path';
import type { Coordinate } from '../../../model/graphs/kinds.ts';
import { withAncestors } from '../../containers/paths.ts';
import { spanOf } from '../../graphs/arrays.ts';
import { ascends } from '../../graphs/order.ts';
import { displayName } from '../../graphs/signals.ts';
import type { SignalItem } from '../../mapping/apiItems.ts';
import { kindOfDimension, kindOfSource, RADIAL_KINDS } from '../../mapping/coordinates.ts';
import { meaningsOf, wordsOf } from '../../mapping/names.ts';
import type { CoordinateKind } from '../../mapping/vocabulary.ts';
import { memoised, perObject } from '../../memo.ts';
import { findInScope, namesIn } from '../../sources/dimensions.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { sizeOf, type SourceArray } from '../../sources/sourceArray.ts';
import { isTableOfText, membersOf } from '../../sources/tables.ts';
import { coordinatesBeside, OTHER_TIME_WORD } from './columnOrder.ts';
import { areInConflict, firstValuesOf, isDate } from './conflicts.ts';
import { meaningfulParts, type NameIndex } from './indexByName.ts';
import { findRamp, nearestNumber } from './ramps.ts';

export interface FoundCoordinate {
  item: SignalItem;
  doubt?: string;
}

interface Candidate {
  source: SourceArray;
  /** The distance is smaller the nearer the candidate lies to the values in the file's tree. */
  distance: number;
  doubt?: string;
}

const KINDS_BY_COORDINATE: Record<Coordinate, CoordinateKind[]> = {
  time: ['time'],
  radial: RADIAL_KINDS,
  r: ['r'],
  z: ['z'],
};

/** A coordinate in a group with such a name belongs to all the signals around that group. */
const SHARED_GROUP =
  /^(axes|axis|coords?|coordinates?|dims|dimensions|grids?|mesh|scales|time|timebase)$/i;
const MAX_SIBLINGS = 500;

const siblingsIn = perObject(({ container }: OpenFile) =>
  memoised((group: string) => membersOf(container, group)),
);

/** Tells whether each long axis of a coordinate has one of the same length in the values. */
function fitsWithin(coordinate: SourceArray, values: SourceArray): boolean {
  const count = (shape: number[], length: number): number =>
    shape.filter((n) => n === length).length;
  return coordinate.shape.every(
    (n) => n === 1 || count(coordinate.shape, n) <= count(values.shape, n),
  );
}

function fromScales(
  file: OpenFile,
  source: SourceArray,
  variable: Coordinate,
): SourceArray | undefined {
  const scales = source.dimensions().flatMap((dimension) => {
    const scale = dimension.scale ? file.usable(dimension.scale) : undefined;
    return scale ? [{ scale, kind: kindOfDimension(file, dimension) }] : [];
  });
  const named = scales.find(({ kind }) => kind && KINDS_BY_COORDINATE[variable].includes(kind));
  if (named || variable === 'time') return named?.scale;
  const unnamed = scales
    .filter(({ scale, kind }) => !kind && !/int/.test(scale.type))
    .map(({ scale }) => scale);
  if (variable === 'radial') return unnamed.length === 1 ? unnamed[0] : undefined;
  // Of two nameless axes of a map, R is the one that stays positive.
  const isPositive = unnamed.map((scale) => (spanOf(firstValuesOf(scale))?.[0] ?? 0) > 0);
  if (unnamed.length !== 2 || isPositive[0] === isPositive[1]) return undefined;
  return unnamed[isPositive.indexOf(variable === 'r')];
}

/** The hundreds of channels of a family share one stem, so each search is made once. */
const namedAfterIn = perObject((file: OpenFile) =>
  memoised((request: string): string[] => {
    const [group, stem, kinds] = JSON.parse(request) as [string, string | null, string[]];
    const siblings = siblingsIn(file)(group);
    return (siblings.length > MAX_SIBLINGS ? [] : siblings).filter((name) => {
      const words = wordsOf(name);
      const rest = words.filter((word) => word.toLowerCase() !== stem);
      return (
        rest.length < words.length &&
        meaningsOf(rest.join(' ')).some(({ meaning }) => kinds.includes(meaning))
      );
    });
  }),
);

/** Returns the coordinates that a dataset lists, and those that are named after it, as `ip_time` is. */
function ownCoordinates(
  file: OpenFile,
  source: SourceArray,
  kinds: CoordinateKind[],
): SourceArray[] {
  const group = posix.dirname(source.path);
  const isDataset = file.container.entry(source.path)?.kind === 'dataset';
  const listed = isDataset
    ? namesIn(file.container.attributes(source.path).texts('coordinates'))
    : [];
  const stem = wordsOf(displayName(source.path))[0]?.toLowerCase();
  const namedAfter = namedAfterIn(file)(JSON.stringify([group, stem, kinds]));
  const usable = (path: string | undefined): SourceArray[] => {
    const found = path ? file.usable(path) : undefined;
    return found ? [found] : [];
  };
  return [
    ...listed
      .flatMap((name) => usable(findInScope(file.container, group, name)))
      .filter((found) => kinds.includes(kindOfSource(file, found) as CoordinateKind)),
    ...namedAfter.flatMap((name) => usable(posix.join(group, name))),
  ];
}

/** The tables of one text file have unrelated rows, even where they have equally many. */
function areInTwoTables({ container }: OpenFile, a: string, b: string): boolean {
  const groups = [a, b].map((path) => posix.dirname(path));
  return groups[0] !== groups[1] && groups.every((group) => isTableOfText(container, group));
}

function byName(
  file: OpenFile,
  index: NameIndex,
  source: SourceArray,
  kinds: CoordinateKind[],
): Candidate[] {
  const ownGroups = withAncestors(posix.dirname(source.path));
  return kinds.flatMap((kind) =>
    index(kind).flatMap(({ path }): Candidate[] => {
      const found = file.usable(path);
      if (!found || areInTwoTables(file, path, source.path)) return [];
      const groups = withAncestors(`/${meaningfulParts(path).slice(0, -1).join('/')}`);
      const below = groups.findIndex((group) => ownGroups.includes(group));
      const isShared = groups
        .slice(0, below)
        .every((group) => SHARED_GROUP.test(posix.basename(group)));
      const distance =
        ownGroups.indexOf(groups[below]) + (below > 0 ? 0.5 : 0) + (isShared ? 0 : 100);
      const isSure = isShared || index(kind).length === 1;
      return [
        {
          source: found,
          distance,
          doubt: isSure ? undefined : `${path} may belong to other signals than ${source.path}.`,
        },
      ];
    }),
  );
}

/** A scale with a name such as `dim_0` may have a copy whose name says which coordinate it is. */
function namedCopyOf(
  file: OpenFile,
  index: NameIndex,
  scale: SourceArray,
  kinds: CoordinateKind[],
): SourceArray | undefined {
  if (kinds !== RADIAL_KINDS || kindOfSource(file, scale)) return undefined;
  return byName(file, index, scale, kinds)
    .map(({ source }) => source)
    .filter((named) => named.shape.length === 1 && named.dimensions()[0].scale === scale.path)
    .find((named) => firstValuesOf(named).join() === firstValuesOf(scale).join());
}

/** Finds the members of a group that ascend and are in seconds, or have a name such as `time_fast`. */
const timesIn = perObject((file: OpenFile) =>
  memoised((group: string): SourceArray[] => {
    const siblings = siblingsIn(file)(group);
    const lowered = new Set(siblings.map((name) => name.toLowerCase()));
    return siblings.slice(0, MAX_SIBLINGS).flatMap((name) => {
      const words = wordsOf(name).map((word) => word.toLowerCase());
      const isOtherTime = words.some(
        (word) =>
          OTHER_TIME_WORD.test(word) ||
          (words.length > 1 && lowered.has(word) && !/^(t|time)$/.test(word)),
      );
      const found =
        isOtherTime || meaningsOf(name).length > 0
          ? undefined
          : file.usable(posix.join(group, name));
      if (!found || sizeOf(found) === 1) return [];
      const isTime = words.includes('time') || kindOfSource(file, found) === 'time';
      return isTime && ascends(firstValuesOf(found)) ? [found] : [];
    });
  }),
);

export function findCoordinate(
  file: OpenFile,
  index: NameIndex,
  source: SourceArray,
  variable: Coordinate,
  taken: string[] = [],
): FoundCoordinate | undefined {
  const kinds = KINDS_BY_COORDINATE[variable];
  const item = (path: string): SignalItem => ({ variable, source: path });
  const scale = fromScales(file, source, variable);
  if (scale) return { item: item((namedCopyOf(file, index, scale, kinds) ?? scale).path) };

  const candidates: Candidate[] = [
    ...ownCoordinates(file, source, kinds).map((own) => ({ source: own, distance: -1 })),
    ...coordinatesBeside(file, source, kinds).map((beside) => ({ source: beside, distance: -0.5 })),
    ...byName(file, index, source, kinds),
    ...(variable === 'time'
      ? timesIn(file)(posix.dirname(source.path)).map((time) => ({ source: time, distance: 50 }))
      : []),
  ]
    .filter(
      ({ source: found }) =>
        found !== source && !taken.includes(found.path) && fitsWithin(found, source),
    )
    .sort((a, b) => a.distance - b.distance || Number(isDate(a.source)) - Number(isDate(b.source)));
  const [nearest, ...others] = candidates.filter((candidate) => sizeOf(candidate.source) > 1);
  if (nearest) {
    const isOtherLength = (other: SourceArray): boolean =>
      variable !== 'time' && sizeOf(other) !== sizeOf(nearest.source);
    const conflicting = others.find(
      ({ source: other, distance }) =>
        distance === nearest.distance &&
        !isOtherLength(other) &&
        areInConflict(file, nearest.source, other),
    );
    const doubt =
      conflicting &&
      `Both ${nearest.source.path} and ${conflicting.source.path} could go with ${source.path}.`;
    return { item: item(nearest.source.path), doubt: doubt ?? nearest.doubt };
  }

  const slices = /^.*\*[^/]*/.exec(source.path)?.[0];
  const timeAttribute =
    variable === 'time' && slices
      ? ['time', 't'].find((name) => file.usable(`${slices}@${name}`))
      : undefined;
  if (timeAttribute) return { item: item(`${slices}@${timeAttribute}`) };
  const singleTime =
    variable === 'time'
      ? (candidates.find(({ distance }) => distance < 100)?.source.path ??
        nearestNumber(file, index, source, 'time'))
      : undefined;
  const ramp = sizeOf(source) > 1 ? findRamp(file, index, source, variable) : undefined;
  const last = ramp ?? (singleTime ? item(singleTime) : undefined);
  return last && { item: last };
}
