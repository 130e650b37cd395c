/** The edits of a scenario's strike points. */
import { nearestOnOutline, type Point, type Polygon } from '../../../geometry/polygon.ts';
import { keysOf, type Quantity } from '../../../model/scenario/quantities.ts';
import type { Scenario } from '../../../model/scenario/schema.ts';
import { type Leg, LEGS } from '../../../physics/design/strikeTargets.ts';
import { waveformsOf } from '../../../twins/scenarios/waveforms.ts';
import { removeKey, setValue, timesToChange, timesToReshape } from './edits.ts';
import type { Edit } from './scenarioDocument.ts';

const namesOf = (leg: Leg): Quantity[] => [`strike_${leg}_r`, `strike_${leg}_z`];

const timesOf = (scenario: Scenario, leg: Leg): number[] =>
  namesOf(leg)
    .flatMap((name) => keysOf(scenario, name).map(([time]) => time))
    .toSorted((first, second) => first - second);

export const hasStrikes = (scenario: Scenario): boolean =>
  LEGS.some((leg) => timesOf(scenario, leg).length > 0);

/** Puts a strike point on the limiter near `place`, to the millimetre. A free one is given where the shape is. */
export const moveStrike =
  (limiter: Polygon, leg: Leg, time: number, place: Point): Edit =>
  (scenario) => {
    const given = timesOf(scenario, leg);
    const { at } = waveformsOf(scenario);
    const times =
      given.length > 0
        ? timesToChange(given, time, (end) => at(end).strikes[leg])
        : timesToReshape(scenario, time);
    const point = nearestOnOutline(limiter, place);
    return namesOf(leg).reduce(
      (changed, name, k) => setValue(times, name, Number(point[k].toFixed(3)) + 0)(changed),
      scenario,
    );
  };

/** Takes a strike point out of the whole pulse. */
export const freeStrike =
  (leg: Leg): Edit =>
  (scenario) =>
    namesOf(leg)
      .flatMap((name) => keysOf(scenario, name).map(([time]) => removeKey(name, time)))
      .reduce((changed, edit) => edit(changed), scenario);

export const freeStrikes: Edit = (scenario) =>
  LEGS.reduce((changed, leg) => freeStrike(leg)(changed), scenario);
