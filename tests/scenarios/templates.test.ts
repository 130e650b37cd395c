import { expect, test } from 'vitest';
import { flatTopOn } from '../../src/runs/scenarios.ts';
import { BUILT_IN_TWINS } from '../../src/twins/runnableTwins.ts';
import { basisOf } from '../../src/twins/scenarios/basis.ts';
import { shortfallsOf } from '../../src/twins/scenarios/shortfalls.ts';
import { TEMPLATE_TWINS, templateOf } from '../../src/twins/scenarios/templates.ts';
import { designed, flown } from './flights.ts';

test.each(TEMPLATE_TWINS)(
  'the template of %s is flown from a low, limited start to its end',
  { timeout: 180_000 },
  (key) => {
    const scenario = templateOf(key);
    const design = designed(scenario);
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
  },
);

test(
  'a twin without a transformer says that it cannot drive its current',
  { timeout: 60_000 },
  () => {
    const scenario = flatTopOn(
      'pegasus',
      basisOf(BUILT_IN_TWINS.find(({ key }) => key === 'pegasus')),
    );
    expect(scenario.points[0]).toMatchObject({
      ip: 2e5,
      shape: { kappa: expect.closeTo(1.8, 1), x_points: 'none' },
    });
    expect(shortfallsOf(designed(scenario))).toContainEqual(
      expect.stringContaining('Without a transformer'),
    );
  },
);
