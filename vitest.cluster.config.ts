import { defineConfig } from 'vitest/config';
import { sharedPlugins } from './vite.config.ts';

/** The API's tests again, on PostgreSQL and S3, and those that only a cluster has. */
export default defineConfig(async () => ({
  plugins: await sharedPlugins(),
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Other tests share the cores, so what happens in the background can take more than a second.
    expect: { poll: { timeout: 30_000 } },
    // Much of the time is spent waiting for other processes.
    maxWorkers: 3,
    globalSetup: 'tests/cluster/setUp.ts',
    include: [
      'tests/{cluster,server}/*.test.ts',
      'tests/builder/{files,twins}.test.ts',
      'tests/data/{customGraphs,mapping}.test.ts',
      'tests/notebook/{desktop,server}.test.ts',
      'tests/operations/{backup,badRequests,damagedFiles,fairness,kills,logs,quota}.test.ts',
      'tests/scenarios/{server,sweeps}.test.ts',
      'tests/simulations/{batch,stepped}.test.ts',
    ],
  },
}));
