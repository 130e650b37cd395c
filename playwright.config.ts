import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.ts';

export default defineConfig({
  testMatch: '*.spec.ts',
  // Software WebGL keeps every core busy with one page.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 40_000, toPass: { timeout: 40_000 } },
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    // A menu or a dialog that is fading out would still take clicks and keys.
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: launchOptions(),
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'samples', testDir: 'tests/samples' },
  ],
});
