import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween, withChanges } from '../../src/model/preferenceChanges.ts';
import { sharedWorkspace } from '../data/support.ts';
import { succeed } from '../support/server.ts';

const workspace = sharedWorkspace();
const PATH = '/me/preferences/';
const stored = async () => JSON.parse((await succeed(workspace.account.get(PATH))).preferences);

test('the changes between two states lead from one to the other', () => {
  const plain = { noNullPrototype: true };
  const name = fc.constantFrom('a', 'b', 'c');
  const state = fc.record(
    {
      hidden: fc.uniqueArray(name),
      order: fc.option(fc.dictionary(name, fc.nat(3), { ...plain, minKeys: 1 })),
      presets: fc.uniqueArray(fc.record({ id: name, width: fc.nat(3) }, plain), {
        selector: ({ id }) => id,
      }),
    },
    plain,
  );
  const sorted = ({ hidden, order, presets }) => ({
    hidden: hidden.toSorted(),
    order,
    presets: presets.toSorted((a, b) => a.id.localeCompare(b.id)),
  });
  fc.assert(
    fc.property(state, state, (before, after) => {
      const reached = withChanges(JSON.stringify(before), changesBetween(before, after));
      expect(sorted(JSON.parse(reached))).toEqual(sorted(after));
    }),
    { seed: 1 },
  );
});

test('changes that tabs make at once to the same old state are all kept', async () => {
  const first = { id: 'first', width: 1, height: 1 };
  const old = { hidden: ['IP'], order: null, presets: [first], unknown: 'é' };
  await succeed(workspace.account.put(PATH, { preferences: JSON.stringify(old) }));
  const edits = [
    { hidden: ['IP', 'TE'] },
    { hidden: [] },
    { order: { IP: 2 } },
    { order: { TE: 1 } },
    { presets: [{ ...first, width: 2 }] },
    { presets: [{ ...first, height: 3 }, { id: 'second' }] },
  ];
  await Promise.all(
    edits.map((edit) =>
      succeed(workspace.account.patch(PATH, { changes: changesBetween(old, { ...old, ...edit }) })),
    ),
  );
  expect(await stored()).toEqual({
    hidden: ['TE'],
    order: { IP: 2, TE: 1 },
    presets: [{ id: 'first', width: 2, height: 3 }, { id: 'second' }],
    unknown: 'é',
  });
});

test('a change reaches no prototype, no removed entry, and not past the limit', async () => {
  const change = (path, value) => workspace.account.patch(PATH, { changes: [{ path, value }] });
  await succeed(workspace.account.put(PATH, { preferences: '{"presets":[]}' }));
  await succeed(change(['presets', { entry: 'gone' }, 'width'], 5));
  expect(await stored()).toEqual({ presets: [] });
  await succeed(change(['__proto__', 'polluted'], true));
  expect({}).not.toHaveProperty('polluted');
  await succeed(change(['one'], 'x'.repeat(600_000)));
  expect((await change(['two'], 'x'.repeat(600_000))).status).toBe(400);
  expect(await stored()).not.toHaveProperty('two');
});
