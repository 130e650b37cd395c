/** Tells which coordinate a source or an axis is. */
import { posix } from 'node:path';
import { conversion } from '../../model/units/convert.ts';
import type { Dimension } from '../containers/container.ts';
import { displayName } from '../graphs/signals.ts';
import type { OpenFile } from '../sources/openFile.ts';
import type { SourceArray } from '../sources/sourceArray.ts';
import { meaningsOf } from './names.ts';
import { isCoordinateKind, type CoordinateKind } from './vocabulary.ts';

export const RADIAL_KINDS: CoordinateKind[] = ['rho_tor', 'rho', 'psi_n', 'rho_pol', 'radius', 'r'];

export const COORDINATE_LABELS: Partial<Record<CoordinateKind, string>> = {
  rho_tor: '$\\rho_{tor}$',
  rho: '$\\rho$',
  psi_n: '$\\psi_N$',
  rho_pol: '$\\rho_{pol}$',
  radius: '$r$',
  r: '$R$',
  z: '$Z$',
  r_sep: '$R - R_{sep}$',
};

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
  return [
    'standard_name',
    'long_name',
    'NAME',
    'label',
    'description',
    posix.basename(path),
  ].flatMap((name) => attributes.text(name) ?? []);
}

export function kindOfSource(file: OpenFile, source: SourceArray): CoordinateKind | undefined {
  const unit = source.unit()?.text;
  if (unit && conversion(unit, 's')) return 'time';
  const last = source.path.split(/[/&.@]/).at(-1) ?? '';
  return [displayName(source.path), ...describedAs(file, source.path), last]
    .map(kindOfName)
    .find((kind) => kind !== undefined);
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
