/** The edits that the page can make to a scenario. */
import { isSame } from '../../../model/scenario/merge.ts';
import {
  currentSign,
  durationOf,
  type Field,
  isShapeNumber,
  pointWith,
  type Quantity,
  SHAPE_NUMBERS,
  type ShapeNumber,
  valueIn,
  type ValueOf,
  waveformOf,
} from '../../../model/scenario/quantities.ts';
import type { FullShape, Scenario, ScenarioPoint } from '../../../model/scenario/schema.ts';
import { xPointsNamed } from '../../../model/scenario/boundaryShape.ts';
import { waveformsOf } from '../../../twins/scenarios/waveforms.ts';
import type { Edit } from './scenarioDocument.ts';

const withPoints = (scenario: Scenario, points: ScenarioPoint[]): Scenario => ({
  ...scenario,
  points: points.toSorted((one, other) => one.time - other.time),
});

export const addPoint =
  (time: number): Edit =>
  (scenario) =>
    scenario.points.some((point) => point.time === time)
      ? scenario
      : withPoints(scenario, [...scenario.points, { time }]);

export const removePoint =
  (time: number): Edit =>
  (scenario) =>
    withPoints(
      scenario,
      scenario.points.filter((point) => point.time !== time),
    );

export const movePoint =
  (from: number, to: number): Edit =>
  (scenario) =>
    withPoints(
      scenario,
      scenario.points.map((point) => (point.time === from ? { ...point, time: to } : point)),
    );

/** The page shows the current as a magnitude, and its direction once for the whole pulse. */
export const setValue =
  <Name extends Field>(times: number[], name: Name, value: ValueOf<Name>): Edit =>
  (scenario) => {
    const signed = (
      name === 'ip' && value ? currentSign(scenario) * Number(value) : value
    ) as ValueOf<Name>;
    const { points } = times.reduce((grown, time) => addPoint(time)(grown), scenario);
    return withPoints(
      scenario,
      points.map((point) => (times.includes(point.time) ? pointWith(point, name, signed) : point)),
    );
  };

/** A point that is left with nothing goes too, unless it ends the pulse. */
const withoutBarePoint = (scenario: Scenario, time: number): Scenario =>
  time < durationOf(scenario) && scenario.points.some((point) => isSame(point, { time }))
    ? removePoint(time)(scenario)
    : scenario;

export const removeKey =
  (name: Quantity, time: number): Edit =>
  (scenario) =>
    withoutBarePoint(setValue([time], name, undefined)(scenario), time);

export const moveKey =
  (name: Quantity, from: number, to: number, value: number): Edit =>
  (scenario) => {
    const set = setValue([to], name, value)(scenario);
    return from === to ? set : removeKey(name, from)(set);
  };

export const reverseCurrent: Edit = (scenario) =>
  withPoints(
    scenario,
    scenario.points.map((point) => pointWith(point, 'ip', point.ip && -point.ip)),
  );

export const setSetting =
  (field: string, value: number | undefined): Edit =>
  ({ settings: { [field]: _old, ...others } = {}, ...scenario }) => {
    const settings = value === undefined ? others : { ...others, [field]: value };
    return Object.keys(settings).length > 0 ? { ...scenario, settings } : scenario;
  };

/** An X-point that is more than half formed counts as present. */
export function shapeAt(scenario: Scenario, time: number): FullShape {
  const numbers = (Object.keys(SHAPE_NUMBERS) as ShapeNumber[]).map((name) => [
    name,
    waveformOf(scenario, name)(time),
  ]);
  const { upperXPointSeverity, lowerXPointSeverity } = waveformsOf(scenario).at(time).shape;
  return {
    ...Object.fromEntries(numbers),
    x_points: xPointsNamed(upperXPointSeverity > 0.5, lowerXPointSeverity > 0.5),
  };
}

/** The times of the points that give a part of the boundary. */
const shapeTimes = ({ points }: Scenario): number[] =>
  points
    .filter(({ shape = {} }) => 'x_points' in shape || Object.keys(shape).some(isShapeNumber))
    .map(({ time }) => time);

/** A value that is being held is changed at both ends of the hold. Any other is changed at `time` alone. */
export function timesToChange(
  given: number[],
  time: number,
  valueAt: (time: number) => unknown,
): number[] {
  if (given.includes(time)) return [time];
  const ends = [
    given.findLast((other) => other < time),
    given.find((other) => other > time),
  ].filter((end) => end !== undefined);
  return isSame(valueAt(ends[0]), valueAt(ends.at(-1)!)) ? ends : [time];
}

export const timesToReshape = (scenario: Scenario, time: number): number[] =>
  timesToChange(shapeTimes(scenario), time, (end) => shapeAt(scenario, end));

/** The other points that have a shape keep it, also where they did not give the parts that change. */
export const reshape =
  (times: number[], changes: Partial<FullShape>): Edit =>
  (scenario) =>
    (Object.keys(changes) as (keyof FullShape)[]).reduce((changed, name) => {
      const shaped = shapeTimes(scenario);
      const points = changed.points.map((point) =>
        shaped.includes(point.time) && valueIn(point, name) === undefined
          ? pointWith(point, name, shapeAt(scenario, point.time)[name])
          : point,
      );
      return setValue(times, name, changes[name])({ ...changed, points });
    }, scenario);
