import { csvParseRows } from 'd3-dsv';
import { expect, test } from 'vitest';
import { toCsv } from '../../src/plot/export/csv.ts';
import { sizeProblem } from '../../src/plot/export/image.ts';
import { toSvg } from '../../src/plot/export/svg.ts';
import { layOutFigure } from '../../src/plot/figure/figure.ts';
import { screenStyle } from '../../src/plot/figure/style.ts';
import { card, frames, linspace, map, measure, series, settings, trace } from './support.ts';

const figureOf = ({ scene }) =>
  layOutFigure(scene, screenStyle(settings, 'light'), { width: 900, height: 600 }, measure);
const tableOf = ({ scene, layers }, window?) => csvParseRows(toCsv(scene, layers, window));

test('a name with markup, dollars or control characters stays text in an SVG', () => {
  const svg = toSvg(
    figureOf(card('IP', { '<script>"$a_b$"&\u0007.h5': trace(series([0, 1], [0, 1])) })),
    1,
    measure,
  );
  expect(svg).toContain('&#60;script&#62;&#34;$a_b$&#34;&#38; .h5');
});

test('an SVG of a million samples is small and keeps a spike', () => {
  const data = series(linspace(0, 1, 1e6), (_, i) => (i === 314_159 ? 1 : 0));
  const figure = figureOf(card('IP', { a: trace(data) }, { y: [0, 1] }));
  const svg = toSvg(figure, 1, measure);
  const { x, y, width } = figure.area.rect;
  const tips = [
    ...svg
      .split('id="data"')[1]
      .split('</g>')[0]
      .matchAll(new RegExp(`L([\\d.]+) ${y}L`, 'g')),
  ];
  expect(tips).toHaveLength(1);
  expect(Number(tips[0][1])).toBeCloseTo(x + 0.314159 * width, 0);
  expect(svg.length).toBeLessThan(150_000);
});

test('a table has axes, units, every series, errors and gaps', () => {
  const withErrors = {
    ...series([0, 0.5], [1e6, NaN], 'PF1'),
    error: { below: Float64Array.of(1, 2), above: Float64Array.of(3, 4) },
  };
  const shown = card('COIL_CURRENTS', {
    '=cmd, "x".h5': trace(withErrors, series([0, 0.5, 9], [-0.1, 2, 3], '+PF2')),
  });
  expect(tableOf(shown, [0, 1])).toEqual([
    [
      'File',
      'Signal',
      'Time (s)',
      'Current (A)',
      'Current error below (A)',
      'Current error above (A)',
    ],
    [`'=cmd, "x".h5`, 'PF1', '0', '1000000', '1', '3'],
    [`'=cmd, "x".h5`, 'PF1', '0.5', '', '2', '4'],
    [`'=cmd, "x".h5`, "'+PF2", '0', '-0.1', '', ''],
    [`'=cmd, "x".h5`, "'+PF2", '0.5', '2', '', ''],
  ]);
});

test('a table of a map has a row for each node', () => {
  expect(
    tableOf(card('MEP', { a: frames([0.25], [map([1, 2], [-1, 1], (r, z) => r + z / 10)]) })),
  ).toEqual([
    ['File', 'Time (s)', 'R (m)', 'Z (m)', 'ψ (Wb/rad)'],
    ['a', '0.25', '1', '-1', '0.9'],
    ['a', '0.25', '2', '-1', '1.9'],
    ['a', '0.25', '1', '1', '1.1'],
    ['a', '0.25', '2', '1', '2.1'],
  ]);
});

test('10,000 px a side can be a raster image, and four times that only an SVG', () => {
  const size = { width: 10_000, height: 10_000 };
  expect(sizeProblem({ ...size, format: 'png', scale: 1 })).toBeUndefined();
  expect(sizeProblem({ ...size, format: 'png', scale: 4 })).toContain(
    '40000 × 40000 px is too large',
  );
  expect(sizeProblem({ ...size, format: 'svg', scale: 4 })).toBeUndefined();
});
