/** Finds what a file says about the axes of a dataset, in dimension scales and in lists of names. */
import { posix } from 'node:path';
import type { Container, Dimension, StoredArray } from '../containers/container.ts';
import { withAncestors } from '../containers/paths.ts';
import { centresPath } from './computedPaths.ts';

const AXIS_NAME_ATTRIBUTES = [
  'DIMENSION_LABELS',
  'axes',
  'dims',
  'dimensions',
  '_ARRAY_DIMENSIONS',
];

/** Finds the dataset of this name in `group` or the nearest group above, as netCDF finds coordinates. */
export function findInScope(container: Container, group: string, name: string): string | undefined {
  return withAncestors(group)
    .map((ancestor) => posix.resolve(ancestor, name))
    .find((path) => container.entry(path)?.kind === 'dataset' && !container.isPlaceholder(path));
}

/** Reads `["time", "rho"]`, `time, rho`, `(time, rho)` and `time:rho` as the same list of names. */
export function namesIn(texts: string[] | undefined): string[] {
  if (texts?.length !== 1) return texts ?? [];
  return texts[0].split(/[\s,:;()[\]'"]+/).filter(Boolean);
}

function listedNames(container: Container, dataset: string, rank: number): string[] | undefined {
  const own = container.attributes(dataset);
  const lists = AXIS_NAME_ATTRIBUTES.map((name) => namesIn(own.texts(name)));
  // NeXus lists the axes on the group.
  const group = container.attributes(posix.dirname(dataset));
  if (group.text('signal') === posix.basename(dataset)) lists.push(namesIn(group.texts('axes')));
  return lists.find((names) => names.length === rank);
}

export function statedDimensions(
  container: Container,
  dataset: string,
  array: StoredArray,
): Dimension[] {
  // An array within a record has more axes than its dataset, and the file describes only the latter.
  const described = array.dimensions?.() ?? array.shape.map((): Dimension => ({}));
  const names = listedNames(container, dataset, described.length);
  return array.shape.map((length, axis) => {
    const { scale, label: ownLabel } = described[axis] ?? {};
    // NeXus writes a dot for an axis that has no name.
    const listed = names?.[axis] === '.' ? undefined : names?.[axis];
    const label = listed || ownLabel;
    const named = (): string | undefined =>
      label && findInScope(container, posix.dirname(dataset), label);
    const found = scale ?? named();
    const isOfEdges =
      found &&
      container.entry(found)?.kind === 'dataset' &&
      container.shape(found).join() === String(length + 1);
    return { scale: isOfEdges ? centresPath(found) : found, label };
  });
}
