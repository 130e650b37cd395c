import { expect, test } from 'vitest';
import { remainingSteps } from '../../src/runs/history.ts';
import { Simulation } from '../../src/simulator/simulation.ts';
import { accepted, model, preset, relativeError, simulate } from './runs.ts';

const original = { ...preset, steps_num: 16, supply_delay: 3e-4, loop_noise: 1e-3 };
const { frames } = simulate(model, original);

function restarted(changes, inspect) {
  const input = accepted({ ...original, ...changes });
  const simulation = new Simulation(model, input);
  const origin = simulate(model, { ...original, steps_num: 9 }).run;
  inspect?.(origin);
  simulation.startFrom(origin);
  return Array.from(remainingSteps(simulation, input), (step) => simulation.step(step));
}

test('a run that starts from a step goes on exactly as the original did, even after a linear model', () => {
  expect(restarted({}, (origin) => origin.linearModel()).map(({ snapshot }) => snapshot)).toEqual(
    frames.slice(8),
  );
});

test('with other settings it takes over the plasma, the clock, the feedback and the flux', () => {
  const results = restarted({
    time_step: 1e-3,
    steps: preset.steps.map((step) => ({ ...step, step: Math.max(2 * step.step - 8, 0) })),
    steps_num: 17,
  });
  expect(results[0].snapshot).toEqual(frames[8]);
  const { time, snapshot } = results.at(-1);
  expect(time).toBeCloseTo(12 * preset.time_step, 12);
  for (const name of ['ip', 'r_mag', 'w_thermal', 'flux_consumed'])
    expect(relativeError(snapshot.scalars[name], frames[12].scalars[name]), name).toBeLessThan(
      0.01,
    );
  expect(relativeError(snapshot.coilCurrents[15], frames[12].coilCurrents[15])).toBeLessThan(0.002);
});

test('another radial grid or direction of the current is refused', () => {
  expect(() => restarted({ profile_size: 30 })).toThrow(/^profile_size must be 24/);
  expect(() => restarted({ ip: -preset.ip })).toThrow(/^ip must have the same sign/);
});
