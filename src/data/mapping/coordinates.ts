/** Tells which coordinate a source or an axis is. */
import { posix } from 'node:path';
import { RADIAL_COORDINATES } from '../../model/graphs/coordinates.ts';
import { conversion } from '../../model/units/convert.ts';
import type { Dimension } from '../containers/container.ts';
import { attempt, DataError } from '../errors.ts';
import { displayName } from '../graphs/signals.ts';
import { originOf } from '../sources/computedPaths.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { readLine, type SourceArray } from '../sources/sourceArray.ts';
import { DESCRIPTIONS } from '../sources/statedUnit.ts';
import { meaningsOf } from './names.ts';
import { isCoordinateKind, type CoordinateKind } from './vocabulary.ts';

export const RADIAL_KINDS: CoordinateKind[] = [
  'rho_tor',
  'rho',
  'psi_n',
  'rho_pol',
  'r_over_a',
  'radius',
  'r',
];

export const COORDINATE_LABELS: Partial<Record<CoordinateKind, string>> = Object.fromEntries(
  Object.entries(RADIAL_COORDINATES).map(([kind, { label }]) => [kind, label]),
);

export function kindOfName(name: string): CoordinateKind | undefined {
  return meaningsOf(name)
    .map(({ meaning }) => meaning)
    .find(isCoordinateKind);
}

/** Returns the names that attributes give to a dataset or a group. */
export function describedAs(file: OpenFile, path: string): string[] {
  const kind = file.container.entry(path)?.kind;
  if (kind !== 'dataset' && kind !== 'group') return [];
  const attributes = file.container.attributes(path);
  return [...DESCRIPTIONS, 'NAME', posix.basename(path)].flatMap(
    (name) => attributes.text(name) ?? [],
  );
}

export function kindOfSource(file: OpenFile, source: SourceArray): CoordinateKind | undefined {
  const unit = source.unit()?.text;
  if (unit && conversion(unit, 's')) return 'time';
  const path = originOf(source.path);
  const last = path.split(/[/&.@]/).at(-1) ?? '';
  return [displayName(path), ...describedAs(file, path), last]
    .map(kindOfName)
    .find((kind) => kind !== undefined);
}

/** Even in a spherical tokamak, the least major radius of the plasma is this share of the greatest. */
const MIN_RADIUS_RATIO = 0.1;

/** Returns the values along each axis through the middle and the corner of a source. */
function someValues(source: SourceArray): number[] {
  const lines = source.shape.flatMap((_, axis) =>
    [0, 0.5].map((share) => {
      const at = source.shape.map((length) => Math.floor(length * share));
      return attempt(() => readLine(source, axis, at, 4096));
    }),
  );
  return lines.flatMap((line) => (line instanceof DataError ? [] : [...line]));
}

/**
 * Tells which coordinate a profile is drawn against. The name `r` is given to major, minor and
 * normalised radii alike, so their values decide. Where those do not, the result is undefined.
 */
export function kindOfRadial(file: OpenFile, source: SourceArray): CoordinateKind | undefined {
  const kind = kindOfSource(file, source);
  if (kind !== 'r' && kind !== 'radius') return kind;
  const path = originOf(source.path);
  const words = [displayName(path), ...describedAs(file, path)].join(' ');
  if (/major/i.test(words)) return 'r';
  const values = someValues(source).filter(Number.isFinite);
  // Channels that are not in use are often put at R = 0, so a zero counts only if the rest begin there.
  const used = values.filter((value) => value !== 0);
  const least = used.reduce((a, b) => Math.min(a, b), Infinity);
  const most = used.reduce((a, b) => Math.max(a, b), -Infinity);
  const startsAtZero = used.length < values.length && least <= most / 2;
  const nearsZero = least < (displayName(path).includes('R') ? 0 : MIN_RADIUS_RATIO * most);
  const isMinor = startsAtZero || nearsZero || /minor/i.test(words);
  const unit = source.unit()?.text;
  const isNormalised = unit ? conversion(unit, '1') : isMinor && Math.abs(most - 1) <= least + 1e-6;
  // A minor radius is negative only along a whole chord. Other such lengths start elsewhere, as R − R_sep does.
  const isOffset = unit && least < 0 && Math.abs(least + most) > (most - least) / 3;
  if (isNormalised || isOffset) return undefined;
  const [a = NaN, r0 = NaN] = ['a', 'R0'].map((name) => file.number(posix.join(path, '..', name)));
  return isMinor || (most <= a && a < r0) ? 'radius' : kind;
}

/** Returns the label of a profile's axis. A coordinate of no known kind keeps its own name. */
export function radialLabel(source: SourceArray, kind: CoordinateKind | undefined): string {
  const name = displayName(source.path);
  const isLength = conversion(source.unit()?.text ?? '1', 'm') !== undefined;
  const radius = isLength ? 'r from an unstated origin' : 'Normalised r';
  return (kind && COORDINATE_LABELS[kind]) ?? (/^r$/i.test(name) ? radius : name);
}

export function kindOfDimension(
  file: OpenFile,
  { scale, label }: Dimension,
): CoordinateKind | undefined {
  const source = scale ? file.find(scale) : undefined;
  if (source?.type === 'text') return 'series';
  const named = label ? kindOfName(label) : undefined;
  return named ?? (source && !source.problem ? kindOfSource(file, source) : undefined);
}
