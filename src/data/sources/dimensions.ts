/** What a file says about the axes of a dataset: dimension scales, labels and lists of names. */
import { posix } from 'node:path';
import type { Hdf5File } from '../hdf5/file.ts';
import type { Dimension } from './source.ts';

/** netCDF stores a dimension that has no coordinate as a dataset that reads as zeros. */
export function isPlaceholder(file: Hdf5File, dataset: string): boolean {
  const name = file.attributes(dataset).text('NAME');
  return name?.startsWith('This is a netCDF dimension but not a netCDF variable') ?? false;
}

/** A group and those above it, nearest first. */
export function lineage(group: string): string[] {
  return group === '/' ? ['/'] : [group, ...lineage(posix.dirname(group))];
}

/** The dataset of this name that is nearest to `group`, as netCDF scopes its coordinates. */
export function inScope(file: Hdf5File, group: string, name: string): string | undefined {
  return lineage(group)
    .map((ancestor) => posix.resolve(ancestor, name))
    .find((path) => file.entry(path)?.kind === 'dataset' && !isPlaceholder(file, path));
}

/** Reads `["time", "rho"]`, `time, rho`, `(time, rho)` and `time:rho` alike. */
export function namesIn(texts: string[] | undefined): string[] {
  if (texts?.length !== 1) return texts ?? [];
  return texts[0].split(/[\s,:;()[\]'"]+/).filter(Boolean);
}

function listedNames(file: Hdf5File, dataset: string, rank: number): string[] | undefined {
  const own = file.attributes(dataset);
  const lists = ['DIMENSION_LABELS', 'axes', 'dims', 'dimensions', '_ARRAY_DIMENSIONS'].map(
    (name) => namesIn(own.texts(name)),
  );
  // NeXus lists the axes on the group.
  const group = file.attributes(posix.dirname(dataset));
  if (group.text('signal') === posix.basename(dataset)) lists.push(namesIn(group.texts('axes')));
  return lists.find((names) => names.length === rank);
}

export function statedDimensions(file: Hdf5File, dataset: string): Dimension[] {
  const shape = file.metadata(dataset).shape ?? [];
  const references = file.attributes(dataset).scaleReferences();
  const names = listedNames(file, dataset, shape.length);
  return shape.map((_, axis) => {
    const reference = references?.[axis]?.[0];
    const attached = reference && file.referencedPath(reference);
    const listed = names?.[axis] === '.' ? undefined : names?.[axis] || undefined;
    const isReal =
      attached && file.entry(attached)?.kind === 'dataset' && !isPlaceholder(file, attached);
    if (isReal) return { scale: attached, label: listed };
    const label = listed ?? (attached && posix.basename(attached));
    return { scale: label && inScope(file, posix.dirname(dataset), label), label };
  });
}
