/** Small changes that layouts make to sources. */
import { lazy } from '../memo.ts';
import type { Dimension, Source, SourceUnit } from '../sources/source.ts';

/** Supplies a unit where the file states none. */
export function withUnit(source: Source, unit: () => SourceUnit | undefined): Source {
  return { ...source, unit: lazy(() => source.unit() ?? unit()) };
}

export const assumed = (text: string | undefined): SourceUnit | undefined =>
  text === undefined ? undefined : { text, assumed: true };

/** Adds to what the file says of each axis. */
export function withDimensions(source: Source, known: () => (Dimension | undefined)[]): Source {
  return {
    ...source,
    dimensions: lazy(() => {
      const added = known();
      return source.dimensions().map((stated, axis) => ({ ...stated, ...added[axis] }));
    }),
  };
}

/** Labels the last axes. */
export function withLastLabels(source: Source, labels: string[]): Source {
  const first = source.shape.length - labels.length;
  if (first < 0) return source;
  return withDimensions(source, () =>
    source.shape.map((_, axis) => (axis < first ? undefined : { label: labels[axis - first] })),
  );
}
