/** The peer is Plotly, with its data already in memory and its costly extras off. */
import { createRequire } from 'node:module';
import type { Page } from '@playwright/test';
import type { Contender } from './contest.ts';
import { axesOf, LEVELS, type Maps } from './fluxMaps.ts';
import type { CardBox } from './graphsPage.ts';
import { loadFrames, playingPeer, type PeerWindow } from './peer.ts';

export interface PlotlyWindow {
  Plotly: Record<'newPlot' | 'restyle', (...parameters: unknown[]) => Promise<unknown>>;
}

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

export function plotlyContour([zmin, zmax]: number[]): object {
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
  const ranges = await loadFrames(page, maps);
  const plots = boxes.map((box, index) => ({
    box,
    trace: { ...plotlyContour(ranges[index]), x: r, y: z },
    layout: plotlyLayout(box, true),
  }));
  await page.evaluate(
    async ({ plots, nodes }) => {
      const scope = window as unknown as PlotlyWindow & PeerWindow;
      const rowsOf = (index: number, frame: number): Float32Array[] =>
        Array.from({ length: nodes }, (_, row) =>
          scope.maps[index][frame].subarray(row * nodes, (row + 1) * nodes),
        );
      const elements: HTMLElement[] = [];
      for (const [index, { box, trace, layout }] of plots.entries()) {
        const element = document.body.appendChild(document.createElement('div'));
        element.style.cssText = `position: absolute; left: ${box.x}px; top: ${box.y}px`;
        await scope.Plotly.newPlot(element, [{ ...trace, z: rowsOf(index, 0) }], layout, {
          staticPlot: true,
        });
        elements.push(element);
      }
      scope.showFrame = async (frame) => {
        await Promise.all(
          elements.map((element, index) =>
            scope.Plotly.restyle(element, { z: [rowsOf(index, frame)] }),
          ),
        );
        await new Promise(requestAnimationFrame);
      };
    },
    { plots, nodes: maps.nodes },
  );
  return playingPeer('plotly', page);
}
