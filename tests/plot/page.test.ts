import fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalogue } from '../../src/model/graphs/catalogue.ts';
import { inOrder, movedTo } from '../../src/web/graphs/arrangement.ts';
import { parseLevels } from '../../src/web/graphs/layered/levels.ts';
import { readView, writeView } from '../../src/web/graphs/view/link.ts';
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
  const place = fc.nat(catalogue.length - 1);
  check(
    fc.property(fc.array(fc.tuple(place, place), { maxLength: 6 }), (drags) => {
      const ids = catalogue.map(({ id }) => id);
      let order = null;
      for (const [from, to] of drags) {
        order = movedTo(catalogue, order, ids[from], ids[to]);
        ids.splice(to, 0, ...ids.splice(from, 1));
      }
      expect(inOrder(catalogue, order).map(({ id }) => id)).toEqual(ids);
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
