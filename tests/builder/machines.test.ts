import { expect, test } from 'vitest';
import { findFaults } from '../../src/geometry/replica/validation.ts';
import { DEFAULT_PLASMA_SHAPE, newShape, outlineOf } from '../../src/model/replica/replica.ts';
import { writeReplica } from '../../src/model/replica/write.ts';
import { obstaclesTo } from '../../src/twins/drawn/drawnTwin.ts';
import { fromMachine } from '../../src/twins/drawn/fromMachine.ts';
import { needsOf, withOffers } from '../../src/twins/drawn/needs.ts';
import { toMachine } from '../../src/twins/drawn/toMachine.ts';
import { RECIPES } from '../../src/twins/presets/recipes.ts';
import { TWINS } from '../../src/twins/twins.ts';
import { createSolving } from '../../src/web/builder/plasma/solving.ts';
import { read, rectangle, smallMachine } from './support.ts';

const small = () => ({ shapes: smallMachine(), plasmaShape: DEFAULT_PLASMA_SHAPE });
const completed = (replica) => withOffers(replica, needsOf(replica));
const ownFaults = (shapes) => findFaults(shapes.map(outlineOf)).filter((one) => !one.isAsPublished);
const conductance = ({ passives }) =>
  passives.reduce((sum, { resistance }) => sum + 1 / resistance, 0);

test.each(TWINS)('$name opens as a drawing that is the same machine', ({ key, machine }) => {
  const replica = read(
    JSON.parse(JSON.stringify(writeReplica(fromMachine(machine, RECIPES[key].target)))),
  );
  expect(obstaclesTo(replica)).toEqual([]);
  expect(ownFaults(replica.shapes)).toEqual([]);
  const again = toMachine(replica, machine.name);
  const near = (point) => point.map((metres) => expect.closeTo(metres, 8));
  expect(again.circuits.map(({ name }) => name)).toEqual(machine.circuits.map(({ name }) => name));
  for (const [k, { coils, resistance }] of machine.circuits.entries()) {
    expect(again.circuits[k].coils).toMatchObject(
      coils.map(({ turns, corners }) => ({ turns, corners: corners.map(near) })),
    );
    expect(again.circuits[k].resistance / resistance).toBeCloseTo(1, 4);
  }
  expect(Math.abs(conductance(again) - conductance(machine))).toBeLessThanOrEqual(
    0.0158 * conductance(machine),
  );
  expect(again.probes.map(({ angle }) => [Math.cos(angle), Math.sin(angle)])).toEqual(
    machine.probes.map(({ angle }) => [
      expect.closeTo(Math.cos(angle), 5),
      expect.closeTo(Math.sin(angle), 5),
    ]),
  );
});

test('a published overlap is marked once one of its plates is changed', () => {
  const { machine } = TWINS.find(({ key }) => key === 'd3d2024')!;
  const { shapes } = fromMachine(machine, RECIPES.d3d2024.target);
  const moved = shapes.map((shape) =>
    shape.metadata?.name === 'V-9B' ? { ...shape, points: [...shape.points] } : shape,
  );
  expect(ownFaults(moved).map(({ index }) => moved[index].metadata!.name)).toEqual(
    expect.arrayContaining(['V-8B', 'V-9B']),
  );
});

test.each([
  ['coil', rectangle(580, 0, 60, 60), 'Coil 6: A conductor cannot reach into the limiter.'],
  [
    'passive',
    rectangle(200, -340, 420, 680),
    'Passive 1: A conductor cannot reach into the limiter.',
  ],
  [
    'vessel',
    rectangle(300, -340, 320, 680),
    'Vessel 2: A conductor cannot reach into the limiter.',
  ],
  ['vessel', rectangle(300, -100, 200, 200), 'Vessel 2: Shapes cannot be inside a limiter.'],
  ['vessel', rectangle(222, -340, 400, 680), undefined],
  ['coil', rectangle(600, 0, 60, 60), undefined],
])('a %s in or at the limiter (%#)', (element, points, obstacle) => {
  const replica = { ...small(), shapes: [...smallMachine(), newShape(element, points)] };
  expect(obstaclesTo(completed(replica))).toEqual(obstacle ? [obstacle] : []);
});

test('what is missing is named on its shape, and the offered values complete it', () => {
  const replica = small();
  expect(obstaclesTo(replica)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^The plasma outline is not inside the limiter/),
      'Vessel 1: Resistivity not entered. Suggested: Use 7.4e-7 Ω·m (stainless steel).',
      'Coil 2: Turns not entered. Suggested: Use 6.',
    ]),
  );
  expect(obstaclesTo(completed(replica))).toEqual([]);
  // Six turns of copper at a filling of 0.7, around R = 0.33 m.
  const expected = (36 * 2 * Math.PI * 0.33 * 1.7e-8) / (0.7 * 0.06 ** 2);
  expect(toMachine(completed(replica), 'Small').circuits[1].resistance / expected).toBeCloseTo(
    1,
    2,
  );

  const bare = { ...replica, shapes: [newShape('coil', rectangle(-10, 0, 50, 50))] };
  expect(obstaclesTo(bare)).toEqual([
    expect.stringContaining('There is no limiter.'),
    'Coil 1: It must lie at R > 0.',
  ]);
});

test('the equilibrium fills the outline, keeps to current limits and answers a moved coil', () => {
  const solve = createSolving();
  const replica = completed(small());
  const free = solve(replica);
  expect(free.boundaryError).toBeLessThan(0.01);
  expect(free.axis[1]).toBeCloseTo(0, 3);
  // Mirrored coils carry equal currents, and the outer ones oppose the plasma's.
  const outer = free.circuits[3].current;
  expect(outer).toBeLessThan(0);
  expect(free.circuits[4].current / outer).toBeCloseTo(1, 2);

  const changed = (change) => ({
    ...replica,
    shapes: replica.shapes.map((shape, i) => (i === 5 ? { ...shape, ...change(shape) } : shape)),
  });
  const limited = solve(
    changed(({ metadata }) => ({ metadata: { ...metadata, maxCurrent: -0.8 * outer } })),
  );
  expect(limited.circuits[3].current / outer).toBeCloseTo(0.8, 5);
  const further = solve(changed(() => ({ points: rectangle(900, 200, 60, 60) })));
  expect(further.circuits[3].current).toBeLessThan(1.1 * outer);
});
