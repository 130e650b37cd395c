/** The peer: the same maps in Plotly, with its data already in memory and its costly extras off. */
import { createRequire } from 'node:module';
import type { Page } from '@playwright/test';
import type { Contender, CardBox } from './contender.ts';
import { fluxMaps, FRAMES, LEVELS, MAPS, R, Z } from './workload.ts';

interface PlotlyWindow {
  Plotly: Record<'newPlot' | 'restyle', (...parameters: unknown[]) => Promise<unknown>>;
  plots: { element: HTMLElement; frames: Float32Array[][] }[];
  playing: boolean;
  pictures: number;
}

export async function plotlyContender(page: Page, boxes: CardBox[]): Promise<Contender> {
  await page.setContent('<body style="margin: 0"></body>');
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('plotly.js-dist-min') });
  for (let index = 0; index < MAPS; index++) {
    const base64 = Buffer.from(fluxMaps(index).buffer).toString('base64');
    await page.evaluate(
      async ({ base64, box, R, Z, FRAMES, LEVELS }) => {
        const scope = window as unknown as PlotlyWindow;
        const values = new Float32Array(
          await (await fetch(`data:;base64,${base64}`)).arrayBuffer(),
        );
        const frames = Array.from({ length: FRAMES }, (_, t) =>
          Z.map((_z, j) =>
            values.subarray((t * Z.length + j) * R.length, (t * Z.length + j + 1) * R.length),
          ),
        );
        const [min, max] = [
          values.reduce((a, b) => Math.min(a, b)),
          values.reduce((a, b) => Math.max(a, b)),
        ];
        const size = (max - min) / LEVELS;
        const element = document.body.appendChild(document.createElement('div'));
        element.style.cssText = `position: absolute; left: ${box.x}px; top: ${box.y}px`;
        const trace = {
          type: 'contour',
          x: R,
          y: Z,
          z: frames[0],
          colorscale: 'Jet',
          zmin: min,
          zmax: max,
          autocontour: false,
          contours: { start: min + size, end: max - size / 2, size },
          line: { smoothing: 0 },
          colorbar: { thickness: 11 },
        };
        const layout = {
          width: box.width,
          height: box.height,
          margin: { l: 60, r: 10, t: 26, b: 43 },
          xaxis: { title: { text: 'R (m)' }, constrain: 'domain' },
          yaxis: { title: { text: 'Z (m)' }, constrain: 'domain', scaleanchor: 'x' },
        };
        await scope.Plotly.newPlot(element, [trace], layout, { staticPlot: true });
        scope.plots = [...(scope.plots ?? []), { element, frames }];
        scope.pictures = 0;
      },
      { base64, box: boxes[index], R, Z, FRAMES, LEVELS },
    );
  }

  return {
    subject: 'plotly',
    page,
    play: () =>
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
    pause: () => page.evaluate(() => void ((window as unknown as PlotlyWindow).playing = false)),
    picturesDrawn: () => page.evaluate(() => (window as unknown as PlotlyWindow).pictures),
  };
}
