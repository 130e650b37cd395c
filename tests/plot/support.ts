import fc from 'fast-check';
import { findTemplate } from '../../src/model/graphs/catalogue.ts';
import { gatherContent } from '../../src/plot/card/content.ts';
import { sceneOf } from '../../src/plot/card/scene.ts';
import { compare } from '../../src/plot/compare/comparison.ts';
import { parsePreferences } from '../../src/web/preferences/parse.ts';

export const check = (property: fc.IProperty<unknown>) =>
  fc.assert(property, { seed: 7, numRuns: 200 });
export const number = (min, max) => fc.double({ min, max, noNaN: true });
export const measure = (text, font) => text.length * 0.55 * parseFloat(font.replace('italic ', ''));
export const { graphSettings: settings } = parsePreferences(null);

export const linspace = (from, to, count) =>
  Float64Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));

export const series = (x, y, name = 'signal') => ({
  name,
  x: Float64Array.from(x),
  y: Float64Array.from(typeof y === 'function' ? Array.from(x, y) : y),
});

export function map(r, z, value) {
  const values = Float32Array.from(
    [...z].flatMap((height) => [...r].map((radius) => value(radius, height))),
  );
  return {
    kind: 'map' as const,
    r: Float64Array.from(r),
    z: Float64Array.from(z),
    values,
    offset: 0,
  };
}

const note = (unit) => ({ unit, assumed: false });

export const trace = (...all) => ({
  kind: 'traces',
  axes: { x: note('s'), y: note('A') },
  timeRange: [all[0].x[0], all[0].x.at(-1)],
  decimated: false,
  series: all,
});

export const frames = (times, all, axes = {}) => ({
  kind: 'frames',
  axes: {
    y: note('Wb/rad'),
    extra_dimension: note('1'),
    extra_dimension1: note('m'),
    extra_dimension2: note('m'),
    ...axes,
  },
  frameCount: all.length,
  times: Float64Array.from(times),
  start: 0,
  frames: all,
});

/** A card whose files, named by the keys of `files`, hold the given arrays. */
export function card(key, files, view = {}) {
  const plotted = Object.keys(files).map((name, position) => ({
    fileId: name,
    fileName: name,
    url: `${name}/`,
    version: '1',
    position,
    shift: view.shifts?.[name] ?? 0,
    flip: view.flips?.[name] ?? false,
  }));
  const spec = {
    graph: findTemplate(key),
    files: plotted,
    playing: false,
    settings,
    scheme: 'light',
    ...view,
  };
  const need = (url) => ({
    value: url.includes('/arrays/') ? files[url.split('/')[0]] : {},
    retries: 0,
  });
  const { layers, framesByFile } = gatherContent(spec, {
    need,
    needLater: need,
    prefetch() {},
    peek() {},
  });
  const comparison = compare(layers, spec);
  return { ...comparison, comparison, framesByFile, spec, scene: sceneOf(comparison, spec) };
}
