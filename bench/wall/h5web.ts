/** The peer is H5Web's WebGL heatmap, with its data already in memory. It draws no contours. */
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'vite';
import type { Contender } from '../support/contest.ts';
import { axesOf, type Maps } from '../support/fluxMaps.ts';
import type { CardBox } from '../support/graphsPage.ts';
import { loadFrames, playingPeer } from '../support/peer.ts';

const PACKAGE = join(import.meta.dirname, 'h5web');

const modified = (path: string): number =>
  statSync(join(PACKAGE, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

async function installAndBuild(): Promise<void> {
  if (modified('node_modules/.package-lock.json') < modified('package-lock.json'))
    execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: PACKAGE, stdio: 'inherit' });
  await build({
    configFile: false,
    root: PACKAGE,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      lib: { entry: 'heatmaps.js', formats: ['iife'], name: 'heatmaps', fileName: 'heatmaps' },
    },
  });
}

let building: Promise<void> | undefined;

export async function h5webMaps(page: Page, boxes: CardBox[], maps: Maps): Promise<Contender> {
  await (building ??= installAndBuild());
  await page.setContent('<body style="margin: 0; font: 12px sans-serif"></body>');
  await page.addStyleTag({ path: join(PACKAGE, 'dist/heatmaps.css') });
  await page.addScriptTag({ path: join(PACKAGE, 'dist/heatmaps.iife.js') });
  const ranges = await loadFrames(page, maps);
  await page.evaluate(`showHeatmaps(${JSON.stringify({ boxes, ranges, ...axesOf(maps) })})`);
  return playingPeer('h5web', page);
}
