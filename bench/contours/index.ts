/** Plays twelve filled contour maps of 129×129 nodes at once. */
import type { Benchmark } from '../harness.ts';
import { mapContest } from '../support/mapContest.ts';

export const run: Benchmark = () =>
  mapContest(
    'contours',
    { count: 12, nodes: 129, frames: 200 },
    { width: 1760, height: 1240 },
    { columns: 4, cellAspectRatio: 5 },
  );
