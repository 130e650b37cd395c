import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { sharedPlugins } from './vite.config.ts';

export default defineConfig(async () => ({
  plugins: await sharedPlugins(),
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Other tests share the cores, so what happens in the background can take more than a second.
    expect: { poll: { timeout: 30_000 } },
    // Much of a test's time is spent waiting for the server that it started.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        extends: true as const,
        test: {
          name: 'unit',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/{samples,cluster,engines}/**'],
        },
      },
      {
        extends: true as const,
        test: { name: 'samples', include: ['tests/samples/**/*.test.ts'] },
      },
      {
        extends: true as const,
        test: { name: 'engines', include: ['tests/engines/**/*.test.ts'] },
      },
    ],
  },
}));
