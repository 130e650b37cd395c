/** Pans and zooms twelve noisy traces of a million points together, by the wheel. */
import { createRequire } from 'node:module';
import type { Page } from '@playwright/test';
import { randomLcg, randomNormal } from 'd3-random';
import type UPlot from 'uplot';
import { hdf5File, type Node } from '../../tests/support/hdf5.ts';
import type { Result } from '../harness.ts';
import { inArena } from '../support/arena.ts';
import { contest, type Contender } from '../support/contest.ts';
import { expectVisible, openGraphs, type CardBox } from '../support/graphsPage.ts';
import { turnWheel } from './wheel.ts';

const TRACES = 12;
const POINTS = 1_000_000;
const SECONDS = 10;

const time = Float64Array.from({ length: POINTS }, (_, i) => (SECONDS * i) / (POINTS - 1));

function traceOf(index: number): Float32Array {
  const noise = randomNormal.source(randomLcg(index))(0, 0.03);
  return Float32Array.from(
    time,
    (t) => Math.sin(t * (1 + index / 4)) + 0.3 * Math.sin(9 * t + index) + noise(),
  );
}

/**
 * The uPlot page zooms by the same rule as ours: a doubling for 300 pixels of the wheel, about the
 * pointer.
 */
async function uPlotPage(page: Page, boxes: CardBox[], traces: Float32Array[]): Promise<Contender> {
  const require = createRequire(import.meta.url);
  await page.setContent('<body style="margin: 0"></body>');
  await page.addStyleTag({ path: require.resolve('uplot/dist/uPlot.min.css') });
  await page.addScriptTag({ path: require.resolve('uplot/dist/uPlot.iife.min.js') });
  const encoded = (values: Float32Array | Float64Array): string =>
    Buffer.from(values.buffer).toString('base64');
  await page.evaluate(
    async ({ boxes, time, traces }) => {
      const bytesOf = async (base64: string): Promise<ArrayBuffer> =>
        (await fetch(`data:;base64,${base64}`)).arrayBuffer();
      const scope = Object.assign(window as unknown as { uPlot: typeof UPlot }, { pictures: 0 });
      const times = new Float64Array(await bytesOf(time));
      const plots: UPlot[] = [];
      for (const [index, { x, y, width, height }] of boxes.entries()) {
        const element = document.body.appendChild(document.createElement('div'));
        element.style.cssText = `position: absolute; left: ${x}px; top: ${y}px`;
        const options = {
          width,
          height,
          legend: { show: false },
          cursor: { show: false },
          scales: { x: { time: false } },
          axes: [{ grid: { show: false } }, { grid: { show: false } }],
          series: [{}, { stroke: '#0072b2', width: 2, points: { show: false } }],
          hooks: { draw: [() => void (scope.pictures += 1 / boxes.length)] },
        };
        plots.push(
          new scope.uPlot(
            options,
            [times, new Float32Array(await bytesOf(traces[index]))],
            element,
          ),
        );
      }
      let min = times[0];
      let max = times[times.length - 1];
      await new Promise(requestAnimationFrame);
      const { left, width } = plots[0].over.getBoundingClientRect();
      addEventListener('wheel', ({ clientX, deltaY }) => {
        const pivot = min + ((max - min) * (clientX - left)) / width;
        [min, max] = [min, max].map((end) => pivot + (end - pivot) * 2 ** (deltaY / 300));
        for (const plot of plots) plot.setScale('x', { min, max });
      });
    },
    { boxes, time: encoded(time), traces: traces.map(encoded) },
  );
  return {
    subject: 'uplot',
    page,
    ...turnWheel(page, boxes[0]),
    picturesDrawn: () => page.evaluate<number>('window.pictures'),
  };
}

export function run(): Promise<Result[]> {
  return inArena({ width: 1760, height: 1240 }, async (arena) => {
    const traces = Array.from({ length: TRACES }, (_, index) => traceOf(index));
    const datasets = traces.map((data, index): [string, Node] => [
      `trace_${index + 1}`,
      { data, units: 'V', scales: ['time'] },
    ]);
    const path = hdf5File({ time: { data: time, units: 's' }, ...Object.fromEntries(datasets) });
    const graphs = await openGraphs(arena, {
      path,
      graphs: datasets.map(([name]) => [name, '0D']),
      layout: { columns: 4, cellAspectRatio: 4 },
    });
    expectVisible(graphs, TRACES);
    return contest(
      'traces',
      { ...graphs, ...turnWheel(graphs.page, graphs.boxes[0]) },
      await uPlotPage(await arena.newPage(), graphs.boxes, traces),
    );
  });
}
