/**
 * Plays one map of 513×513 nodes from the server. Its 500 frames are twice what the cache holds.
 */
import type { Benchmark } from '../harness.ts';
import { mapContest } from '../support/mapContest.ts';

export const run: Benchmark = () =>
  mapContest(
    'big-contour',
    { count: 1, nodes: 513, frames: 500 },
    { width: 1440, height: 900 },
    { columns: 2, cellAspectRatio: 5 },
  );
