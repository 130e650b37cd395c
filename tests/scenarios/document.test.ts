/** Two editors of one scenario, on the real server. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScenario } from '../../src/model/scenario/compiled.ts';
import { keysOf } from '../../src/model/scenario/quantities.ts';
import { templateOf } from '../../src/twins/scenarios/templates.ts';
import {
  moveKey,
  movePoint,
  removeKey,
  reshape,
  setSetting,
  setValue,
  shapeAt,
  timesToReshape,
} from '../../src/web/scenarios/document/edits.ts';
import { isSaved, ScenarioDocument } from '../../src/web/scenarios/document/scenarioDocument.ts';
import { handlesOf } from '../../src/web/scenarios/document/shapeHandles.ts';
import { sharedWorkspace } from '../data/support.ts';
import { addScenario, shortScenario } from '../support/scenarios.ts';
import { succeed } from '../support/server.ts';

const workspace = sharedWorkspace();
const TEMPLATE = templateOf('d3d2024');

async function twoEditors() {
  const { account } = workspace;
  const path = `${account.workspace}/scenarios/${(await addScenario(account, TEMPLATE)).id}/`;
  const copies = [];
  const line = { losesAnswers: false };
  const remote = {
    get: () => succeed(account.get(path)),
    async save(version, content) {
      const { status, body } = await account.put(path, { version, content });
      if (line.losesAnswers) throw new Error('The answer was lost.');
      return status === 409 ? undefined : body.version;
    },
    keepApart: async (_name, content) => void copies.push(content),
    refusal: (content) => readScenario(content).issues[0]?.message,
  };
  const [mine, theirs] = [
    new ScenarioDocument(remote, await remote.get()),
    new ScenarioDocument(remote, await remote.get()),
  ];
  return { mine, theirs, copies, line, stored: async () => (await remote.get()).content };
}

const current = (ip) => setValue([1, 3], 'ip', ip);
const field = (b_tor) => (scenario) => ({ ...scenario, b_tor });

test('edits of different values are joined, and undo takes back only its own', async () => {
  const { mine, theirs, copies, stored } = await twoEditors();
  theirs.edit(setValue([1], 'ne_avg', 5e19));
  await theirs.exchange();
  mine.edit(current(1e6));
  await mine.exchange();
  expect(await stored()).toEqual(current(1e6)(theirs.state.content));
  mine.undo();
  await mine.exchange();
  expect([await stored(), copies]).toEqual([theirs.state.content, []]);
});

test.each([
  ['the same value', current(9e5)],
  ['a point that is then moved', movePoint(3, 3.2)],
])('a conflict over %s keeps both versions', async (_name, edit) => {
  const { mine, theirs, copies, stored } = await twoEditors();
  theirs.edit(edit);
  await theirs.exchange();
  mine.edit(current(1e6));
  await mine.exchange();
  expect([await stored(), mine.state.content, copies]).toEqual([
    edit(TEMPLATE),
    edit(TEMPLATE),
    [current(1e6)(TEMPLATE)],
  ]);
});

test('a save whose answer is lost is no conflict with the edits that follow', async () => {
  const { mine, line, copies, stored } = await twoEditors();
  line.losesAnswers = true;
  mine.edit(field(1.9));
  await mine.exchange();
  expect([mine.state.fault?.message, isSaved(mine.state)]).toEqual(['The answer was lost.', false]);
  line.losesAnswers = false;
  mine.edit(field(1.8));
  await mine.exchange();
  expect([(await stored()).b_tor, copies, mine.state.fault]).toEqual([1.8, [], undefined]);
});

test('an undo of a save whose answer was lost is saved too', async () => {
  const { mine, line, stored } = await twoEditors();
  line.losesAnswers = true;
  mine.edit(field(1.9));
  await mine.exchange();
  line.losesAnswers = false;
  mine.undo();
  await mine.exchange();
  expect(await stored()).toEqual(TEMPLATE);
});

test(
  'in any order of edits and saves, what each editor entered last is in the scenario or in a copy',
  { timeout: 60_000 },
  async () => {
    const action = fc.tuple(
      fc.constantFrom('mine', 'theirs'),
      fc.constantFrom('chi_e', 'chi_i', 'stiffness', 'exchange'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(action, { minLength: 6, maxLength: 14 }), async (actions) => {
        const editors = await twoEditors();
        const standing = new Map();
        for (const [count, [who, name]] of actions.entries()) {
          const editor = editors[who];
          if (name === 'exchange') await editor.exchange();
          else {
            // A value that its replacer could see was given up on purpose.
            standing.delete(editor.state.content.settings?.[name]);
            standing.set(count + 1, name);
            editor.edit(setSetting(name, count + 1));
          }
        }
        for (const who of ['mine', 'theirs', 'mine']) await editors[who].exchange();
        const stored = await editors.stored();
        expect([editors.mine.state.content, editors.theirs.state.content]).toEqual([
          stored,
          stored,
        ]);
        for (const [value, name] of standing)
          expect([stored, ...editors.copies].map(({ settings }) => settings?.[name])).toContain(
            value,
          );
      }),
      { seed: 21, numRuns: 30 },
    );
  },
);

test('an edit that would spoil the scenario is refused', async () => {
  const { mine } = await twoEditors();
  expect(mine.edit(setValue([0], 'kappa', 9))).toBe('kappa must be at most 4');
  expect([mine.state.content, mine.state.past]).toEqual([TEMPLATE, []]);
});

test('a key moves alone, keeps the sign of the current, and leaves no empty point', () => {
  const reversed = shortScenario();
  reversed.points[0].ip = -1e6;
  expect(keysOf(moveKey('ip', 0, 0.2, 9e5)(reversed), 'ip')).toEqual([[0.2, -9e5]]);
  expect(moveKey('p_electrons', 0.1, 0.3, 1e6)(reversed).points.slice(1)).toEqual([
    { time: 0.3, p_electrons: 1e6 },
  ]);
  expect(
    removeKey('p_electrons', 0.3)(moveKey('p_electrons', 0.1, 0.3, 1e6)(reversed)).points.at(-1),
  ).toEqual({ time: 0.3 });
});

test('a handle lands where it is dragged, through the whole flat top and nowhere else', () => {
  const times = timesToReshape(TEMPLATE, 2);
  expect([times, timesToReshape(TEMPLATE, 0.3), timesToReshape(TEMPLATE, 3)]).toEqual([
    [0.7, 3],
    [0.3],
    [3],
  ]);
  handlesOf(shapeAt(TEMPLATE, 2)).forEach(({ place: [r, z], movedTo, label }, k) => {
    const wanted = [r + 0.04, label.includes('edge') ? z : z - 0.06];
    const changed = reshape(times, movedTo(wanted))(TEMPLATE);
    for (const time of [0.7, 2, 3])
      expect(handlesOf(shapeAt(changed, time))[k].place).toEqual(
        wanted.map((one) => expect.closeTo(one, 2)),
      );
    expect(shapeAt(changed, 0)).toEqual(shapeAt(TEMPLATE, 0));
  });
});

test('a part of the shape that no point gave stays 0 at the others', () => {
  const scenario = shortScenario({
    points: [
      { time: 0, ip: 1e6, ne_avg: 1e19, shape: { r: 1.6, a: 0.5, kappa: 1 } },
      { time: 1, shape: { kappa: 1.5 } },
    ],
  });
  expect(keysOf(reshape([1], { z: 0.1 })(scenario), 'z')).toEqual([
    [0, 0],
    [1, 0.1],
  ]);
});
