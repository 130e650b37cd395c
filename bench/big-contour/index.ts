/** One map of 513×513 and 500 frames, twice what the cache holds, playing from the server. */
import type { Benchmark } from '../harness.ts';
import { mapContest } from '../support/mapContest.ts';

export const run: Benchmark = () =>
  mapContest(
    'big-contour',
    { count: 1, nodes: 513, frames: 500 },
    { width: 1440, height: 900 },
    { columns: 2, cellAspectRatio: 5 },
  );
