import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CATALOGUE } from '../../src/model/graphs/catalogue.ts';
import { inOrder, movedTo } from '../../src/web/graphs/arrangement.ts';
import { withLabels } from '../../src/web/graphs/fileLabels.ts';
import { parseLevels } from '../../src/web/graphs/layered/levels.ts';
import { readView, writeView } from '../../src/web/graphs/view/link.ts';
import {
  cardView,
  openView,
  setGraphs,
  setTime,
  useView,
  zoomCard,
} from '../../src/web/graphs/view/store.ts';
import { check, number } from './support.ts';

test('a link gives back the view to the last digit', () => {
  const value = number(-1e12, 1e12).map((each) => each + 0);
  const interval = fc
    .uniqueArray(value, { minLength: 2, maxLength: 2 })
    .map((pair) => pair.sort((a, b) => a - b));
  const plainRecord = { noNullPrototype: true };
  const view = fc.record({
    fileIds: fc.uniqueArray(fc.uuid(), { maxLength: 3 }),
    time: value,
    span: interval,
    referenceId: fc.uuid(),
    speed: number(1e-9, 100),
    loop: interval,
    wall: fc.record({
      cardIds: fc.uniqueArray(fc.constantFrom('MEP', 'TE@%24%5Cpsi%24'), { minLength: 1 }),
      columns: fc.integer({ min: 1, max: 8 }),
      byFile: fc.constant(true),
      times: fc.uniqueArray(value, { minLength: 1, maxLength: 4 }),
      keepsColours: fc.constant(true),
      r: interval,
    }),
    cards: fc.dictionary(
      fc.constantFrom('MEP', 'TE', 'a.b-c'),
      fc.record({ y: interval, pinnedTime: value, logY: fc.constant(true), slice: fc.nat(99) }),
      plainRecord,
    ),
    adjustments: fc.dictionary(
      fc.uuid(),
      fc.record({ shift: value, flip: fc.constant(true) }),
      plainRecord,
    ),
  });
  check(
    fc.property(view, (each) => {
      expect(readView(writeView(each))).toEqual(each);
    }),
  );
});

test('a damaged link loses only its damaged parts', () => {
  expect(
    readView('files=a,,a&time=soon&span=2,1&x.TE=0,1&y.TE=1&constructor.TE=1&slice.TE=-1'),
  ).toEqual({
    fileIds: ['a'],
    cards: { TE: { x: [0, 1] } },
    adjustments: {},
  });
});

test('any run of drags gives the order that moving the cards by hand gives', () => {
  const place = fc.nat(CATALOGUE.length - 1);
  check(
    fc.property(fc.array(fc.tuple(place, place), { maxLength: 6 }), (drags) => {
      const ids = CATALOGUE.map(({ id }) => id);
      let order = null;
      for (const [from, to] of drags) {
        order = movedTo(CATALOGUE, order, ids[from], ids[to]);
        ids.splice(to, 0, ...ids.splice(from, 1));
      }
      expect(inOrder(CATALOGUE, order).map(({ id }) => id)).toEqual(ids);
    }),
  );
});

test.each(['0.2, 0.5 1', '0.2,0.5,1', ' 0.2;\t.5; 1.0 '])('the levels "%s" are read', (text) => {
  expect(parseLevels(text)).toEqual({ levels: [0.2, 0.5, 1] });
});

test.each(['0,5', '0,2 0,5', '0,2; 0,5', '0,2, 0,5'])(
  'the decimal commas of "%s" are not taken for separators',
  (text) => {
    expect(parseLevels(text).error).toContain('decimal points');
  },
);

test('a zoom moves one trace or all as the switch says, and its link gives each the same window', () => {
  const traces = CATALOGUE.filter(({ type }) => type.name === '0D').slice(0, 3);
  setGraphs(CATALOGUE);
  const zoom = fc.tuple(fc.nat(2), fc.option(fc.nat(9), { nil: undefined }), fc.boolean());
  check(
    fc.property(fc.array(zoom, { maxLength: 6 }), (zooms) => {
      openView(readView(''));
      const windows = traces.map(() => undefined);
      for (const [index, start, linkZoom] of zooms) {
        const x = start === undefined ? undefined : [start, start + 1];
        zoomCard(traces[index], x && { x }, { linkZoom });
        if (linkZoom) windows.fill(x);
        else windows[index] = x;
      }
      const linked = readView(writeView(useView.getState()));
      expect(traces.map((graph) => cardView(linked, graph).x)).toEqual(windows);
    }),
  );
});

test("a link's own time of a card holds until the linked cursor moves", () => {
  const profile = CATALOGUE.find(({ key }) => key === 'TE');
  openView(readView('time=0.1&time.TE=0.7'));
  expect(cardView(useView.getState(), profile).time).toBe(0.7);
  setTime('MEP', 0.3, { linkCursor: true });
  expect(cardView(useView.getState(), profile).time).toBe(0.3);
});

test('files of one name get labels of their own', () => {
  const file = (original_name, day, shot_number = null) => ({
    id: day,
    original_name,
    uploaded_on: day,
    shot_number,
  });
  const files = [
    file('a.h5', '2'),
    file('a.h5', '1'),
    file('a.h5 (2)', '3'),
    file('b.h5', '4', '71'),
    file('b.h5', '5', '72'),
  ];
  expect(withLabels(files).map(({ label }) => label)).toEqual([
    'a.h5 (3)',
    'a.h5 (1)',
    'a.h5 (2)',
    'b.h5 (shot 71)',
    'b.h5 (shot 72)',
  ]);
});
