import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatQuantity } from '../../src/plot/axis/quantity.ts';
import { padded } from '../../src/plot/axis/range.ts';
import { isDrawable, pixelMapper, zoomed } from '../../src/plot/axis/scale.ts';
import { ticksOf } from '../../src/plot/axis/ticks.ts';
import { layOutFigure } from '../../src/plot/figure/figure.ts';
import { screenStyle } from '../../src/plot/figure/style.ts';
import { indexAtOrAbove } from '../../src/plot/search.ts';
import { flatten, tex } from '../../src/plot/text/richText.ts';
import { typesetterLoading } from '../../src/plot/text/typesetter.ts';
import {
  card,
  check,
  frames,
  linspace,
  map,
  measure,
  number,
  series,
  settings,
  trace,
} from './support.ts';

function axis(range, unit, rest = {}) {
  const { ticks, title } = ticksOf(
    { label: 'y', unit, assumed: false, log: false, range, ...rest },
    4,
  );
  return {
    title: flatten(title),
    labels: ticks.map(({ label }) => flatten(label)),
    values: ticks.map(({ value }) => value),
  };
}

describe('ticks', () => {
  test.each([
    [[0, 1.2e6], 'A', 'y (MA)', ['0.0', '0.2', '0.4', '0.6', '0.8', '1.0', '1.2']],
    [[0, 0.008], 's', 'y (ms)', ['0', '2', '4', '6', '8']],
    [[0, 8e19], 'm^-3', 'y (10^19 m^−3)', ['0', '2', '4', '6', '8']],
    [[0, 2e6], 'm^3', 'y (10^6 m^3)', ['0.0', '0.5', '1.0', '1.5', '2.0']],
    [[-1, 1], '1', 'y', ['−1.0', '−0.5', '0.0', '0.5', '1.0']],
    [[1.7e9, 1.7e9 + 2.01e-5], 's', 'y − 1700000000 s (µs)', ['0', '5', '10', '15', '20']],
  ])('%j in %s', (range, unit, title, labels) => {
    expect(axis(range, unit)).toMatchObject({ title, labels });
  });

  test('an assumed unit says so', () => {
    expect(axis([0, 10], 'eV', { assumed: true }).title).toBe('y (eV, assumed)');
  });

  test('a log axis has powers of ten', () => {
    expect(axis([1e17, 1e21], 'm^-3', { log: true }).labels).toEqual([
      '10^17',
      '10^18',
      '10^19',
      '10^20',
      '10^21',
    ]);
  });

  test('the shortest axis has two ticks, since one gives no scale', () => {
    const valuesOn = (range, log) =>
      ticksOf({ label: 'y', unit: 'm', assumed: false, log, range }, 1).ticks.map(
        ({ value }) => value,
      );
    expect(valuesOn([-1.5, 1.5], false)).toEqual([-1, 1]);
    check(
      fc.property(number(-9, 9), number(0.01, 12), fc.boolean(), (low, width, log) => {
        const range = [low, low + width].map((end) => (log ? 10 ** end : end));
        expect(new Set(valuesOn(range, log)).size).toBeGreaterThan(1);
      }),
    );
  });

  test('label × factor + offset is the value, and labels differ, at any size and zoom', () => {
    check(
      fc.property(
        number(-9, 9),
        fc.integer({ min: -20, max: 25 }),
        fc.integer({ min: -11, max: 1 }),
        (mantissa, power, depth) => {
          const min = mantissa * 10 ** power;
          const width = 10 ** (power + depth);
          const { title, labels, values } = axis([min, min + width], 'u');
          const [, sign, offset = '0', exponent = '0'] =
            /^y(?: ([−+]) (\S+) u)? \((?:10\^(\S+) )?u\)$/.exec(title)!;
          const read = (text) => Number(text.replace('−', '-'));
          expect(new Set(labels).size).toBe(values.length);
          expect(values.length).toBeGreaterThan(1);
          for (const [i, value] of values.entries()) {
            const meant =
              read(labels[i]) * 10 ** read(exponent) + (sign === '+' ? -1 : 1) * Number(offset);
            expect(Math.abs(meant - value)).toBeLessThan(width / 1000);
          }
        },
      ),
    );
  });
});

test.each([
  [955132.8659, 'A', '955.133 kA'],
  [-0.295, 'Wb/rad', '−0.295 Wb/rad'],
  [1.1978e19, 'm^-3', '1.1978×10¹⁹ m⁻³'],
  [NaN, 'A', 'no value'],
])('%d %s reads %s', (value, unit, text) => {
  expect(formatQuantity(value, unit)).toBe(text);
});

test.each([[[Infinity, -Infinity]], [[0, 0]], [[5, 5]], [[-1e-300, 1e-300]], [[-1e308, 1e308]]])(
  'the extent %j gets a range that can be drawn',
  (extent) => {
    for (const log of [false, true]) expect(isDrawable(padded(extent, log), log)).toBe(true);
  },
);

test('zooming keeps the value under the pointer, and stops before float64 runs out', () => {
  let scale = { range: [1, 100], pixels: [0, 400], log: true };
  for (let turn = 0; turn < 200; turn++) {
    scale = { ...scale, range: zoomed(scale, 200, 0.5) };
    if (turn < 20) expect(pixelMapper(scale)(10)).toBeCloseTo(200, 3);
  }
  expect(scale.range[1]).toBeGreaterThan(scale.range[0]);
});

test('a typed value snaps to the closest point at or above, else the last', () => {
  const points = Float64Array.of(0, 0.1, Math.fround(0.7), 1);
  expect([-5, 0.01, 0.1, 0.7, 0.71, 9].map((typed) => indexAtOrAbove(points, typed, 1e-4))).toEqual(
    [0, 1, 1, 2, 3, 3],
  );
});

describe('layout', () => {
  test('a metre is as long across as upwards, at any card size', () => {
    check(
      fc.property(
        number(0.01, 20),
        number(0.01, 20),
        fc.integer({ min: 250, max: 1800 }),
        fc.integer({ min: 160, max: 1200 }),
        (across, up, width, height) => {
          const { scene } = card('MEP', {
            a: frames([0], [map(linspace(1, 1 + across, 3), linspace(-up, up, 3), (r) => r)]),
          });
          const { rect, x, y } = layOutFigure(
            scene,
            screenStyle(settings, 'light'),
            { width, height },
            measure,
          ).area;
          expect(
            rect.width / (x.range[1] - x.range[0]) / (rect.height / (y.range[1] - y.range[0])),
          ).toBeCloseTo(1, 9);
          expect(rect.x + rect.width).toBeLessThan(width);
          expect(rect.y + rect.height).toBeLessThan(height);
        },
      ),
    );
  });

  test('a legend that does not fit counts what it leaves out', () => {
    const { scene } = card('PROBES', {
      a: trace(...Array.from({ length: 40 }, (_, i) => series([0, 1], [0, i], `${i}: probe ${i}`))),
    });
    const texts = layOutFigure(
      scene,
      screenStyle(settings, 'light'),
      { width: 400, height: 300 },
      measure,
    ).primitives.flatMap((primitive) => (primitive.kind === 'text' ? flatten(primitive.text) : []));
    const named = texts.filter((text) => text.includes('probe')).length;
    expect(texts).toContain(`+${40 - named} more`);
  });

  test('with axis labels off, a factor is still shown', () => {
    const { scene } = card('IP', { a: trace(series([0, 1], [0, 2e6])) });
    const { primitives } = layOutFigure(
      scene,
      screenStyle({ ...settings, axesLabels: false }, 'light'),
      { width: 400, height: 300 },
      measure,
    );
    const texts = primitives.flatMap((primitive) =>
      primitive.kind === 'text' ? flatten(primitive.text).trim() : [],
    );
    expect(texts).toContain('(MA)');
    expect(texts.join()).not.toContain('Time');
  });
});

describe('TeX', () => {
  test('letters, Greek and scripts stay text', () => {
    expect(tex('Mean $\\beta_{\\rm pol}$ \\$5')).toEqual([
      { text: 'Mean ' },
      { text: 'β' },
      { text: 'pol', script: 'sub' },
      { text: ' $5' },
    ]);
    expect(typesetterLoading()).toBeUndefined();
  });

  test('anything more is typeset once the typesetter is here, and faulty TeX shows as typed', async () => {
    expect(tex('$\\frac{a}{b}$')).toEqual([{ text: '$\\frac{a}{b}$' }]);
    await typesetterLoading();
    expect(tex('$\\frac{a}{b}$')[0].formula.outlines).toHaveLength(3);
    expect(tex('$\\overline{n_e T_e}$')[0].formula.outlines.some(({ clip }) => clip)).toBe(true);
    expect(tex('$\\frac{a}$')).toEqual([{ text: '$\\frac{a}$' }]);
  });
});
