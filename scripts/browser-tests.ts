import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { provideChromium } from './chromium.ts';

await provideChromium();
const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
const { status } = spawnSync(process.execPath, [playwright, 'test', ...process.argv.slice(2)], {
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
