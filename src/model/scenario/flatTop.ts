/** The part of a scenario that has the full current. */
import { durationOf, pointWith, valueIn, waveformOf } from './quantities.ts';
import type { Scenario, ScenarioShape } from './schema.ts';

/** The current is on its flat top above this share of its peak. */
export const FLAT_TOP = 0.98;

/** The times among `times` at which `valueAt` is within the flat top's share of its greatest. */
function nearPeak(times: number[], valueAt: (time: number) => number): number[] {
  const peak = Math.max(...times.map(valueAt));
  return times.filter((time) => valueAt(time) >= FLAT_TOP * peak);
}

function flatTopTimes(scenario: Scenario): number[] {
  const current = waveformOf(scenario, 'ip');
  const times = [0, ...scenario.points.map(({ time }) => time)];
  return nearPeak(times, (time) => Math.abs(current(time)));
}

/** The last moment with the full current and the most heating, when the plasma has had longest to settle. */
export function settledTime(scenario: Scenario): number {
  const electrons = waveformOf(scenario, 'p_electrons');
  const ions = waveformOf(scenario, 'p_ions');
  return nearPeak(flatTopTimes(scenario), (time) => electrons(time) + ions(time)).at(-1)!;
}

/** Holds parts of the shape through the flat top. The ramps then lead to them. */
export function withFlatTopShape(scenario: Scenario, shape: ScenarioShape): Scenario {
  const times = flatTopTimes(scenario);
  let { points } = scenario;
  for (const name of Object.keys(shape) as (keyof ScenarioShape)[]) {
    const given = points.filter((point) => valueIn(point, name) !== undefined);
    const from = given.findLast(({ time }) => time <= times[0])?.time ?? 0;
    const to = given.find(({ time }) => time >= times.at(-1)!)?.time ?? durationOf(scenario);
    const held =
      given.length > 0 ? given.filter(({ time }) => time >= from && time <= to) : [points[0]];
    points = points.map((point) =>
      held.includes(point) ? pointWith(point, name, shape[name]) : point,
    );
  }
  return { ...scenario, points };
}
