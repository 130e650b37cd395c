import { csvParseRows } from 'd3-dsv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from '../../src/plot/export/csv.ts';
import { sizeProblem } from '../../src/plot/export/image.ts';
import { toSvg } from '../../src/plot/export/svg.ts';
import { layOutFigure } from '../../src/plot/figure/figure.ts';
import { screenStyle } from '../../src/plot/figure/style.ts';
import { card, check, frames, linspace, map, measure, series, settings, trace } from './support.ts';

const figureOf = ({ scene }) =>
  layOutFigure(scene, screenStyle(settings, 'light'), { width: 900, height: 600 }, measure);
const csvOf = (shown) => toCsv(shown.scene, shown, shown.spec);
const tableOf = (shown) => csvParseRows(csvOf(shown));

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
  const shown = card(
    'COIL_CURRENTS',
    {
      '=cmd, "x".h5': trace(withErrors, series([0, 0.5, 9], [-0.1, 2, 3], '+PF2')),
    },
    { x: [0, 1] },
  );
  expect(tableOf(shown)).toEqual([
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

test('no text starts a formula, whichever separator a spreadsheet splits at', () => {
  const csvWith = (text) => csvOf(card('IP', { shot: trace(series([0], [1], text)) }));
  expect(csvWith('a;=2+2')).toContain(`shot,"a;'=2+2",0,1`);
  const name = fc.string({ unit: fc.constantFrom(...'a;,\t\n\r" =+-@'.split('')), maxLength: 8 });
  check(
    fc.property(name, (text) => {
      const [, row, ...rest] = csvParseRows(csvWith(text));
      expect([row[1].replaceAll("'", ''), row.length, rest]).toEqual([text, 4, []]);
      const cells = [...row, ...csvWith(text).split(/[;\t\r\n]/)];
      expect(cells.filter((cell) => /^[ "]*[=+\-@]/.test(cell))).toEqual([]);
    }),
  );
});

test('a table states its shifts, flips and reference', () => {
  const files = { a: trace(series([0, 1], [1, 1])), b: trace(series([2, 3], [-5, -5])) };
  const view = { referenceId: 'a', shifts: { a: 1, b: -1 }, flips: { b: true } };
  expect(csvOf(card('IP', files, view)).split('\n')).toEqual([
    'File,Signal,Time (s),Δ I_p (A),Time shift (s),Sign flipped,Reference,Reference time shift (s)',
    'b,signal,1,4,-1,yes,a,1',
    'b,signal,2,4,-1,yes,a,1',
    '',
  ]);
});

test('a table has the time of an interpolated frame, and no numbers where a file has no data', () => {
  const maps = (times) =>
    frames(
      times,
      times.map((time) => map([1, 2], [0, 1], () => time)),
    );
  const files = { a: maps([0, 1]), b: maps([0, 0.25, 0.5]) };
  const at = (time, view = { referenceId: 'a' }) => tableOf(card('MEP', files, { ...view, time }));
  expect(at(0.25)[1]).toEqual(['b', '0.25', '1', '0', '0', 'a', 'interpolated in time']);
  expect(at(1).slice(1)).toEqual([['b', '1', '', '', '', 'a', 'no data']]);
  expect(at(1, {}).at(-1)).toEqual(['b', '1', '', '', '', 'no data']);
});
