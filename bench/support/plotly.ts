/** The peer is Plotly, with its data already in memory and its costly extras off. */
import { createRequire } from 'node:module';
import type { Page } from '@playwright/test';
import type { Contender } from './contest.ts';
import { axesOf, fluxMap, LEVELS, type Maps } from './fluxMaps.ts';
import type { CardBox } from './graphsPage.ts';

export interface PlotlyWindow {
  Plotly: Record<'newPlot' | 'restyle', (...parameters: unknown[]) => Promise<unknown>>;
  plots: { element: HTMLElement; frames: Float32Array[][] }[];
  playing: boolean;
  pictures: number;
}

/** A frame costs Plotly the same however many there are, and a page cannot hold all of a large file. */
const MAX_BYTES_PER_MAP = 2 ** 24;

export async function loadPlotly(page: Page): Promise<void> {
  await page.setContent('<body style="margin: 0"></body>');
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('plotly.js-dist-min') });
}

export const plotlyLayout = ({ width, height }: CardBox, isMap: boolean): object => ({
  width,
  height,
  margin: { l: 60, r: 10, t: 26, b: 43 },
  xaxis: { title: { text: isMap ? 'R (m)' : 'x' }, constrain: 'domain' },
  yaxis: {
    title: { text: isMap ? 'Z (m)' : 'y' },
    constrain: 'domain',
    ...(isMap && { scaleanchor: 'x' }),
  },
});

export function plotlyContour(values: Float32Array): object {
  const zmin = values.reduce((a, b) => Math.min(a, b));
  const zmax = values.reduce((a, b) => Math.max(a, b));
  const size = (zmax - zmin) / LEVELS;
  return {
    type: 'contour',
    colorscale: 'Jet',
    zmin,
    zmax,
    autocontour: false,
    contours: { start: zmin + size, end: zmax - size / 2, size },
    line: { smoothing: 0 },
    colorbar: { thickness: 11 },
  };
}

export async function plotlyMaps(page: Page, boxes: CardBox[], maps: Maps): Promise<Contender> {
  await loadPlotly(page);
  const { r, z } = axesOf(maps);
  const kept = Math.min(maps.frames, Math.floor(MAX_BYTES_PER_MAP / (4 * maps.nodes ** 2)));
  for (const [index, box] of boxes.entries()) {
    const bytes = Buffer.concat(
      Array.from({ length: kept }, (_, frame) => Buffer.from(fluxMap(maps, index, frame).buffer)),
    );
    const trace = {
      ...plotlyContour(new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4)),
      x: r,
      y: z,
    };
    await page.evaluate(
      async ({ base64, box, trace, layout, nodes, kept }) => {
        const scope = window as unknown as PlotlyWindow;
        const values = new Float32Array(
          await (await fetch(`data:;base64,${base64}`)).arrayBuffer(),
        );
        const row = (number: number): Float32Array =>
          values.subarray(number * nodes, (number + 1) * nodes);
        const frames = Array.from({ length: kept }, (_, t) =>
          Array.from({ length: nodes }, (_row, j) => row(t * nodes + j)),
        );
        const element = document.body.appendChild(document.createElement('div'));
        element.style.cssText = `position: absolute; left: ${box.x}px; top: ${box.y}px`;
        await scope.Plotly.newPlot(element, [{ ...trace, z: frames[0] }], layout, {
          staticPlot: true,
        });
        Object.assign(scope, { plots: [...(scope.plots ?? []), { element, frames }], pictures: 0 });
      },
      {
        base64: bytes.toString('base64'),
        box,
        trace,
        layout: plotlyLayout(box, true),
        nodes: maps.nodes,
        kept,
      },
    );
  }

  return {
    subject: 'plotly',
    page,
    start: () =>
      page.evaluate(() => {
        const scope = window as unknown as PlotlyWindow;
        scope.playing = true;
        void (async () => {
          while (scope.playing) {
            await new Promise(requestAnimationFrame);
            const next = scope.pictures + 1;
            await Promise.all(
              scope.plots.map(({ element, frames }) =>
                scope.Plotly.restyle(element, { z: [frames[next % frames.length]] }),
              ),
            );
            scope.pictures = next;
          }
        })();
      }),
    stop: () => page.evaluate('window.playing = false'),
    picturesDrawn: () => page.evaluate<number>('window.pictures'),
  };
}
