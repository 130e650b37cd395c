import { centresPath } from './computedPaths.ts';
import type { SourceArray } from './sourceArray.ts';

/** An axis with one value more than its data holds the edges of bins, as NeXus allows. */
export function binCentres(edges: SourceArray | undefined): SourceArray | undefined {
  if (!edges || edges.problem || edges.shape.length !== 1 || edges.shape[0] < 2) return undefined;
  return {
    ...edges,
    path: centresPath(edges.path),
    shape: [edges.shape[0] - 1],
    type: 'float64',
    dimensions: () => [{}],
    shifted: undefined,
    read({ start, count: [count] }) {
      const ends = edges.read({ start, count: [count + 1] });
      return ends.subarray(1).map((upper, i) => (ends[i] + upper) / 2);
    },
  };
}
