import { distanceToOutline } from '../../src/geometry/polygon.ts';
import { readScenario } from '../../src/model/scenario/compiled.ts';
import { formingShape } from '../../src/physics/design/dShape.ts';
import { designOn } from '../../src/runs/scenarios.ts';
import { BUILT_IN_TWINS } from '../../src/twins/runnableTwins.ts';
import { basisOf } from '../../src/twins/scenarios/basis.ts';
import { waveformsOf } from '../../src/twins/scenarios/waveforms.ts';
import { simulate } from '../physics/runs.ts';

export const builtIn = (key) => BUILT_IN_TWINS.find((twin) => twin.key === key);

export function designed(raw, twin = builtIn(raw.twin)) {
  const { value, issues } = readScenario(raw);
  if (!value) throw new Error(JSON.stringify(issues));
  return designOn(basisOf(twin), value);
}

/** The root mean square distance of a shape's points from a boundary, over the minor radius. */
export function shapeError(boundary, shape) {
  const misses = formingShape(shape).boundary.map((point) => distanceToOutline(boundary, point));
  return Math.hypot(...misses) / Math.sqrt(misses.length) / shape.a;
}

/** Runs a design, and gives its worst errors on the flat top against what the scenario asks for. */
export function flown(scenario, { context, input } = designed(scenario)) {
  const outcome = simulate(context.model, input);
  const { at } = waveformsOf(scenario);
  const peak = Math.max(...scenario.points.map(({ ip = 0 }) => Math.abs(ip)));
  const flatTop = outcome.frames
    .map((frame, step) => ({ frame, asked: at(step * input.time_step) }))
    .filter(({ asked }) => asked.ip > 0.9999 * peak);
  const worst = (errorOf) => Math.max(...flatTop.map(errorOf));
  return {
    ...outcome,
    flatTop: flatTop.map(({ frame }) => frame),
    currentError: worst(({ frame }) => Math.abs(Math.abs(frame.scalars.ip) / peak - 1)),
    shapeError: worst(({ frame, asked }) => shapeError(frame.boundary, asked.shape)),
  };
}
