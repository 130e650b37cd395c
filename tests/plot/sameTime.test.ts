import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readoutAt } from '../../src/plot/card/readout.ts';
import { layOutFigure } from '../../src/plot/figure/figure.ts';
import { screenStyle } from '../../src/plot/figure/style.ts';
import { flatten } from '../../src/plot/text/richText.ts';
import { card, check, frames, linspace, map, measure, series, settings, trace } from './support.ts';

const lines = (x, y) => ({ kind: 'lines', series: [series(x, y)] });
const over = (times, frameAt, axes?) => frames(times, [...times].map(frameAt), axes);
const profiles = (times, axes?) => over(times, (t) => lines([0, 1], [t, t]), axes);
const maps = (times) => over(times, (t) => map([1, 2], [0, 1], () => t));
const namesOf = ({ scene }) => scene.marks.map(({ name }) => flatten(name));

function hover({ scene }, share) {
  const figure = layOutFigure(
    scene,
    screenStyle(settings, 'light'),
    { width: 900, height: 600 },
    measure,
  );
  const { x, y, width, height } = figure.area.rect;
  return readoutAt(figure, x + share * width, y + height / 2).rows.map(({ value }) => value);
}

test('a constant offset is found at every time, whatever times and grids the files have', () => {
  const times = fc
    .uniqueArray(fc.integer({ min: 1, max: 99 }), { maxLength: 6 })
    .map((inner) => [0, ...inner.sort((a, b) => a - b), 100].map((time) => time / 100));
  const shapes = {
    TE: (offset) => (t) => lines([0, 0.2 + t / 2, 1], (x) => offset + 9 * t + x),
    MEP: (offset) => (t) => map([1, 2], [0, 1], (r, z) => offset + 9 * t * r + z),
  };
  check(
    fc.property(times, times, fc.nat(100), fc.constantFrom('TE', 'MEP'), (a, b, time, key) => {
      const files = { a: over(a, shapes[key](0)), b: over(b, shapes[key](2)) };
      const { remarks } = card(key, files, { referenceId: 'a', time: time / 100 });
      expect(remarks).toEqual([expect.stringMatching(/^b: RMS difference 2 \S+ at /)]);
    }),
  );
});

test("a run is compared by what it reached, and its target is dotted in the run's colour", () => {
  const named = (name, value) => ({ ...series([0, 1], [value, value]), name });
  const measured = trace(series([0, 1], [5, 5]));
  const files = { measured, run: { ...measured, series: [named('ip', 7), named('ip_target', 9)] } };
  expect(card('IP', files, { referenceId: 'measured' }).remarks).toEqual([
    expect.stringMatching(/^run: RMS difference 2\b/),
  ]);
  const shown = card('IP', files);
  expect(namesOf(shown)).toEqual(['measured', 'run', 'run · target']);
  const [, reached, target] = shown.scene.marks;
  expect([target.colour, reached.dash.length, target.dash.length]).toEqual([reached.colour, 0, 2]);
});

test('a boundary is compared with where the reference is at that time', () => {
  const circle = (turn) => (t) => {
    const angles = linspace(0, 2 * Math.PI, 721).map((angle) => angle + turn * t);
    return lines(
      angles.map((a) => 5 + (1 + t) * Math.cos(a)),
      angles.map((a) => (1 + t) * Math.sin(a)),
    );
  };
  const axes = { y: undefined, y1: { unit: 'm' } };
  const files = { a: over([0, 0.2], circle(7), axes), b: over([0, 0.1, 0.2], circle(0), axes) };
  const [remark] = card('PBP', files, { referenceId: 'a', time: 0.1 }).remarks;
  // Against either stored frame of the reference it would be 0.1 m.
  expect(remark).toMatch(/RMS distance [\d.]+ µm at 0\.1 s/);
});

test.each([
  ['TE', profiles],
  ['MEP', maps],
])("outside a file's times, %s has no difference, RMS or overlay of it", (key, make) => {
  const files = { long: make([0, 0.9, 1]), short: make([0, 0.0094]) };
  const remarks = ['short: no data at 0.9 s; its times run from 0 s to 9.4 ms'];
  const views = [
    ['long', ['short (minus reference, no data at 0.9 s)'], ['no data']],
    ['short', ['long (minus reference, the reference has no data at 0.9 s)'], ['no data']],
    [undefined, ['long', 'short (no data at 0.9 s)'], [expect.stringMatching(/^0\.9 /), 'no data']],
  ];
  for (const [referenceId, names, values] of views) {
    const shown = card(key, files, { referenceId, time: 0.9 });
    expect([shown.remarks, namesOf(shown), hover(shown, 0.5)]).toEqual([remarks, names, values]);
  }
});

test('a card opens where all files have data, and rounding to float32 loses no frame', () => {
  const files = { a: profiles([0, 0.1, 0.3]), b: profiles([0.1, 0.2, 0.3].map(Math.fround)) };
  for (const time of [undefined, 0.1, 0.3, Math.fround(0.3)])
    expect(card('TE', files, { referenceId: 'a', time }).remarks).toEqual([
      expect.stringContaining('RMS'),
    ]);
});

test('a single frame is laid over any time, but compared only at its own', () => {
  const files = { run: profiles([0, 1]), slice: profiles([0.25]) };
  expect(namesOf(card('TE', files, { time: 1 }))).toEqual(['run (1 s)', 'slice (0.25 s)']);
  const remarksAt = (time) => card('TE', files, { referenceId: 'run', time }).remarks;
  expect(remarksAt(1)).toEqual(['slice: has data only at 0.25 s']);
  expect(remarksAt(0.25)).toEqual(['slice: RMS difference 0 Wb/rad at 0.25 s']);
});

test('numbered equilibria are not compared with times', () => {
  const files = {
    run: profiles([0, 1], { x: { unit: 's' } }),
    scan: profiles([0, 1], { x: { unit: 'step' } }),
  };
  expect(card('TE', files, { referenceId: 'run' }).remarks[0]).toContain('not compared');
});

test('a trace says where it has no data, and over what time its RMS was taken', () => {
  const files = {
    long: trace(series([0, 0.5, 1], [1, 1, 1])),
    short: trace(series([0, 0.25], [3, 3])),
  };
  expect(hover(card('IP', files), 0.5)).toEqual(['1 A', 'no data']);
  expect(card('IP', files, { x: [0.5, 1] }).remarks).toEqual([
    'short: no data in this window; its times run from 0 s to 0.25 s',
  ]);
  expect(card('IP', files, { referenceId: 'long' }).remarks).toEqual([
    'short: RMS difference 2 A from 0 s to 0.25 s, where both have data',
  ]);
});
