import { expect, test } from 'vitest';
import { withFlatTopShape } from '../../src/model/scenario/flatTop.ts';
import { DEFAULT_PLASMA_SHAPE } from '../../src/model/replica/replica.ts';
import { templateOn } from '../../src/runs/scenarios.ts';
import { drawnTwin } from '../../src/twins/drawn/drawnTwin.ts';
import { fromMachine } from '../../src/twins/drawn/fromMachine.ts';
import { needsOf, withOffers } from '../../src/twins/drawn/needs.ts';
import { RECIPES } from '../../src/twins/presets/recipes.ts';
import { basisOf } from '../../src/twins/scenarios/basis.ts';
import { withCurrentScaled } from '../../src/twins/scenarios/nearest.ts';
import { shortfallsOf } from '../../src/twins/scenarios/shortfalls.ts';
import { TEMPLATE_TWINS, templateOf } from '../../src/twins/scenarios/templates.ts';
import { smallMachine } from '../builder/support.ts';
import { builtIn, designed, flown } from './flights.ts';

const SLOW = { timeout: 300_000 };

function expectWholeDischarge(scenario, design = designed(scenario)) {
  expect(shortfallsOf(design)).toEqual([]);
  const { failure, first, last, frames, flatTop, currentError, shapeError } = flown(
    scenario,
    design,
  );
  expect(failure).toBeUndefined();
  expect([first.scalars.diverted, last.scalars.diverted]).toEqual([0, 0]);
  expect(last.scalars.ip).toBeLessThan(0.5 * flatTop[0].scalars.ip);
  expect(currentError).toBeLessThan(0.02);
  expect(shapeError).toBeLessThan(0.03);
  for (const name of ['flux_imposed', 'b_artificial_r', 'b_artificial_z'])
    expect(
      frames.every(({ scalars }) => scalars[name] === 0),
      name,
    ).toBe(true);
  for (const [k, circuit] of design.context.model.machine.circuits.entries()) {
    const peak = (name) => Math.max(...flatTop.map((frame) => Math.abs(frame[name][k])));
    expect(peak('coilCurrents') / circuit.maxCurrent, circuit.name).toBeLessThan(1 + 1e-6);
    expect(peak('coilVoltages') / circuit.maxVoltage, circuit.name).toBeLessThan(1 + 1e-6);
  }
}

test.each(TEMPLATE_TWINS)(
  'the template of %s is flown from a low, limited start to its end',
  SLOW,
  (key) => expectWholeDischarge(templateOf(key)),
);

test.each([
  ['HL-3', fromMachine(builtIn('hl3').machine, RECIPES.hl3.target), 'lower'],
  ['five coils', { shapes: smallMachine(), plasmaShape: DEFAULT_PLASMA_SHAPE }, 'none'],
])('a drawing of %s gets a whole discharge', SLOW, (name, replica, xPoints) => {
  const twin = { drawn: true, ...drawnTwin(withOffers(replica, needsOf(replica)), name) };
  const scenario = templateOn(name, basisOf(twin));
  expect(scenario.points[1].shape.x_points).toBe(xPoints);
  expect(scenario.points[2].ip).toBe(twin.presets[0].input.ip);
  expectWholeDischarge(scenario, designed(scenario, twin));
});

test('a plasma that is moved in a few wall times keeps up with its target', SLOW, () => {
  const shape = { kappa: 1.5, delta_upper: -0.2, delta_lower: -0.2 };
  const scenario = withCurrentScaled(withFlatTopShape(templateOf('sunist2'), shape), 0.7);
  expect(flown(scenario).shapeError).toBeLessThan(0.01);
});

test('a twin without a transformer says that it cannot drive its current', SLOW, () => {
  const scenario = templateOn('pegasus', basisOf(builtIn('pegasus')));
  expect(scenario.points[0]).toMatchObject({
    ip: 2e5,
    shape: { kappa: expect.closeTo(1.8, 1), x_points: 'none' },
  });
  expect(shortfallsOf(designed(scenario))).toContainEqual(
    expect.stringContaining('Without a transformer'),
  );
});
