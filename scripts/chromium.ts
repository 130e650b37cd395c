import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function findChromium(): string | undefined {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  if (CHROMIUM_PATH) {
    if (existsSync(CHROMIUM_PATH)) return CHROMIUM_PATH;
    throw new Error(`CHROMIUM_PATH is ${CHROMIUM_PATH}, where there is no file.`);
  }
  const onPath = PATH.split(delimiter).flatMap((folder) =>
    PROGRAM_NAMES.map((name) => join(folder, name)),
  );
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function run(command: string): void {
  spawnSync(command, { shell: true, stdio: 'inherit' });
}

/** Makes sure that there is a browser to test with, or says how to get one. */
export function provideChromium(): void {
  if (!findChromium()) run('npx playwright install chromium --no-shell');
  if (!findChromium() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium');
  }
  if (!findChromium()) {
    throw new Error(
      'No Chromium found. Install Chromium or Chrome with your package manager, or set CHROMIUM_PATH to its program.',
    );
  }
}

/**
 * Chromium runs with software WebGL, so that pixels and frame rates do not depend on a graphics
 * driver.
 */
export function launchOptions(): LaunchOptions {
  return {
    executablePath: findChromium(),
    args: [
      '--use-gl=angle',
      '--use-angle=swiftshader-webgl',
      '--enable-unsafe-swiftshader',
      '--disable-quic',
    ],
  };
}
