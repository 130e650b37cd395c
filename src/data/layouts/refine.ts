/** These functions let a layout add what it knows to a source. */
import type { Dimension } from '../containers/container.ts';
import { lazy } from '../memo.ts';
import type { SourceArray, SourceUnit } from '../sources/sourceArray.ts';

/** Supplies a unit where the file states none. */
export function withUnit(source: SourceArray, unit: () => SourceUnit | undefined): SourceArray {
  return { ...source, unit: lazy(() => source.unit() ?? unit()) };
}

export const assumed = (text: string | undefined): SourceUnit | undefined =>
  text === undefined ? undefined : { text, assumed: true };

/** Adds to what the file says of each axis. */
export function withDimensions(
  source: SourceArray,
  known: () => (Dimension | undefined)[],
): SourceArray {
  return {
    ...source,
    dimensions: lazy(() => {
      const added = known();
      return source.dimensions().map((stated, axis) => ({ ...stated, ...added[axis] }));
    }),
  };
}

/** Labels the last axes. */
export function withLastLabels(source: SourceArray, labels: string[]): SourceArray {
  const first = source.shape.length - labels.length;
  if (first < 0) return source;
  return withDimensions(source, () =>
    source.shape.map((_, axis) => (axis < first ? undefined : { label: labels[axis - first] })),
  );
}
