import { defineConfig } from 'vitest/config';
import { sharedPlugins } from './vite.config.ts';

/** The API's tests again, on PostgreSQL and S3, and those that only a cluster has. */
export default defineConfig(async () => ({
  plugins: await sharedPlugins(),
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Much of the time is spent waiting for other processes.
    maxWorkers: 3,
    globalSetup: 'tests/cluster/setUp.ts',
    include: [
      'tests/cluster/*.test.ts',
      'tests/server/{accounts,files,http,sharing}.test.ts',
      'tests/simulations/{batch,stepped}.test.ts',
      'tests/data/graphData.test.ts',
      'tests/notebook/server.test.ts',
      'tests/operations/{backup,badRequests,kills}.test.ts',
    ],
  },
}));
