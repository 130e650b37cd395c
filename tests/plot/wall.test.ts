import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findTemplate } from '../../src/model/graphs/catalogue.ts';
import { toSvg } from '../../src/plot/export/svg.ts';
import { layOutFigure } from '../../src/plot/figure/figure.ts';
import { screenStyle } from '../../src/plot/figure/style.ts';
import { flatten } from '../../src/plot/text/richText.ts';
import { arrangePanels } from '../../src/plot/wall/arrange.ts';
import { cellOf } from '../../src/plot/wall/grid.ts';
import { layOutPanel } from '../../src/plot/wall/panelFigure.ts';
import { Panels } from '../../src/plot/wall/panels.ts';
import { groupOf, mayBeMaps } from '../../src/web/mapping/mapGroups.ts';
import { card, check, frames, map, measure, series, settings, trace } from './support.ts';

const style = screenStyle(settings, 'light');
const WINDOW = { width: 1900, height: 1400 };

function mapFile({ top = 1, rMax = 2, unit = 'eV', times = [0, 1] }) {
  const frame = map([1, rMax], [-1, 1], (r) => (r === 1 ? 0 : top));
  return frames(
    times,
    times.map(() => frame),
    { y: { unit, assumed: false } },
  );
}

/** A wall with one map for each description. Those with the same `id` are panels of one graph. */
function wallOf(maps, columns, view = {}) {
  return maps.map((each, index) =>
    card(
      'MEP',
      { a: mapFile(each) },
      {
        id: String(index),
        graph: { ...findTemplate('MEP'), id: each.id ?? String(index) },
        panel: { index, count: maps.length, columns, title: 'T' },
        ...view,
      },
    ),
  );
}

const rangesOf = (arranged) => arranged.map(({ scene }) => scene.marks[0].levels.range);

test('a shared axis or colour bar is true of every panel that relies on it', () => {
  const description = fc.record({
    top: fc.constantFrom(1, 1, 0.8, 100),
    rMax: fc.constantFrom(2, 2, 2, 3),
    unit: fc.constantFrom('eV', 'eV', 'eV', 'Pa'),
    id: fc.constantFrom('same', 'same', undefined),
  });
  const seen = new Set();
  check(
    fc.property(fc.array(description, { minLength: 2, maxLength: 5 }), fc.nat(7), (maps, n) => {
      const columns = 1 + (n % maps.length);
      const panels = wallOf(maps, columns);
      const arranged = arrangePanels(panels);
      const { shared } = arranged[0].plan;
      seen.add(JSON.stringify(shared));
      const placed = arranged.map(({ scene, plan }, i) => {
        const cell = cellOf(panels[i].spec.panel, shared, WINDOW);
        expect(cell.x + cell.width).toBeLessThanOrEqual(WINDOW.width);
        expect(cell.y + cell.height).toBeLessThanOrEqual(WINDOW.height);
        const { area } = layOutPanel(scene, plan, style, cell, measure);
        const onWall = (side) => [area[side].range, area[side].pixels.map((at) => at + cell[side])];
        return { plan, x: onWall('x'), y: onWall('y'), levels: scene.marks[0].levels };
      });
      for (const [i, { x, y, levels }] of placed.entries()) {
        const column = placed.filter((_, j) => j % columns === i % columns);
        const row = placed.filter((_, j) => Math.floor(j / columns) === Math.floor(i / columns));
        if (shared.x) expect(column.find(({ plan }) => plan.draws.x).x).toEqual(x);
        if (shared.y) expect(row.find(({ plan }) => plan.draws.y).y).toEqual(y);
        expect(levels.range[1]).toBeGreaterThanOrEqual(Math.fround(maps[i].top));
        if (!shared.colourBar) continue;
        const bar = placed.find(({ plan }) => plan.draws.colourBar);
        expect([bar.levels, bar.plan.value.unit]).toEqual([levels, maps[i].unit]);
      }
    }),
  );
  expect(seen.size).toBeGreaterThan(5);
});

test('different graphs share colours only where their ranges are alike, and one graph always', () => {
  const ranges = (maps) => rangesOf(arrangePanels(wallOf(maps, 2))).map(([, max]) => max);
  expect(ranges([{ top: 3 }, { top: 4 }])).toEqual([4, 4]);
  expect(ranges([{ top: 1 }, { top: 4 }])).toEqual([1, 4]);
  expect(ranges([{ top: 3 }, { top: 4, unit: 'Pa' }])).toEqual([3, 4]);
  expect(
    ranges([
      { top: 1, id: 'one' },
      { top: 4, id: 'one' },
    ]),
  ).toEqual([4, 4]);
});

test('captions give times where the panels differ in them, and a blank panel sets no range', () => {
  const arranged = (maps) => arrangePanels(wallOf(maps, 3, { time: 1 }));
  const captions = (maps) => arranged(maps).map(({ plan }) => plan.caption);
  expect(captions([{}, {}])).toEqual(['T', 'T']);
  expect(captions([{}, { times: [0, 1.25] }, { times: [2, 3] }])).toEqual([
    'T · 1 s',
    'T · 1.25 s',
    'T · no data at 1 s',
  ]);
  expect(rangesOf(arranged([{ id: 'one' }, { id: 'one', times: [2, 3] }]))[0]).toEqual([0, 1]);
});

test('the panels wait for each other, and one that has failed carries no axis', () => {
  const wall = wallOf([{}, {}], 2);
  const panels = new Panels();
  const update = (second) =>
    panels.update(
      wall.map(({ spec }) => spec),
      [
        { ...wall[1], ...second },
        { ...wall[1], status: { retries: 0 } },
      ],
    );
  expect(update({ status: { retries: 0 } }).get('1').plan.shared.y).toBe(true);
  expect(update({ layers: [], status: { loading: 'frames', retries: 0 } }).size).toBe(0);
  expect(update({ layers: [], status: { retries: 0 } }).get('1').plan.shared.y).toBe(false);
});

test('a boundary sets no range, names a time that is not the map’s, and ends with its own times', () => {
  const curve = { kind: 'lines', series: [series([0, 9], [0, 9])] };
  const metres = { unit: 'm', assumed: false };
  const boundary = frames([0, 1.25], [curve, curve], { y1: metres, y2: metres });
  const at = (time) => {
    const [file] = card('MEP', { a: mapFile({}) }).spec.files;
    const outlines = [
      { part: 'boundary', graph: findTemplate('PBP'), files: [{ ...file, url: 'curve/' }] },
    ];
    return card(
      'MEP',
      { a: mapFile({ times: [0, 1, 2] }), curve: boundary },
      { time, outlines, files: [file] },
    ).scene;
  };
  expect([0, 1, 2].map((time) => flatten(at(time).marks[0].name))).toEqual([
    'a',
    'a (boundary at 1.25 s)',
    'a',
  ]);
  expect([0, 1, 2].map((time) => at(time).marks.some(({ isOutline }) => isOutline))).toEqual([
    true,
    true,
    false,
  ]);
  expect(at(0).x.range).toEqual([1, 2]);
  const svgAt = (time) => toSvg(layOutFigure(at(time), style, WINDOW, measure), 1, measure);
  expect([0, 2].map((time) => svgAt(time).includes('stroke="#ffffff"'))).toEqual([true, false]);
});

test.each(['horizontal', 'vertical'])(
  'a %s legend names 30 files and leaves the plot its room',
  (legendFlow) => {
    const shots = Array.from({ length: 30 }, (_, i) => String(170_001 + i));
    const files = Object.fromEntries(
      shots.map((shot) => [`discharge_${shot}_efit.h5`, trace(series([0, 1], [0, 1]))]),
    );
    const { scene } = card('IP', files);
    const layOut = (width, height) => {
      const { area, primitives } = layOutFigure(
        scene,
        screenStyle({ ...settings, legendFlow }, 'light'),
        { width, height },
        measure,
      );
      return {
        rect: area.rect,
        texts: primitives.flatMap(({ text }) => (text ? flatten(text) : [])),
      };
    };
    expect(layOut(570, 320).texts).toEqual(
      expect.arrayContaining(['discharge_…_efit.h5', ...shots]),
    );

    const { rect, texts } = layOut(300, 170);
    expect(rect.width * rect.height).toBeGreaterThan(0.25 * 300 * 170);
    expect(texts).toContain(`+${shots.filter((shot) => !texts.includes(shot)).length} more`);
  },
);

test('"Plot all" counts numbered arrays once, and finds the group of each array', () => {
  const shapes = {
    '/t': [5],
    '/row': [1, 5],
    '/s/*/n': [2, 4, 4],
    '/s/0/n': [4, 4],
    '/cam/left/data': [5, 4, 4],
    '/psi': [4, 4],
  };
  const paths = mayBeMaps(Object.entries(shapes).map(([path, shape]) => ({ path, shape })));
  expect(paths.map((path) => [path, groupOf(path)])).toEqual([
    ['/s/*/n', '/s/*'],
    ['/cam/left/data', '/cam'],
    ['/psi', '/'],
  ]);
});
