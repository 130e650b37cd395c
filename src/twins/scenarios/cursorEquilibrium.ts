import type { DesignBasis } from '../../model/api/scenarios.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { shapeWithStrikes } from '../../physics/design/strikeTargets.ts';
import { type InverseResult, InverseSolver } from '../../physics/inverse/inverseSolver.ts';
import { nearerSide, onLimiter } from './scenarioInput.ts';
import { waveformsOf } from './waveforms.ts';

/**
 * Gives the function that finds a scenario's equilibrium at one moment. That is quick, because it has
 * standard profiles and no history, and starts from the last one.
 */
export function equilibriumFinder({
  machine,
  flat_top,
  idle,
}: DesignBasis): (scenario: Scenario, time: number) => InverseResult {
  const solver = new InverseSolver();
  const { circuits, limiter } = machine;
  const shaping = { ...machine, circuits: circuits.filter(({ name }) => !idle.includes(name)) };
  return (scenario, time) => {
    const { at } = waveformsOf(scenario);
    const { ip, shape: asked, strikes } = at(time);
    const shape = onLimiter(limiter, asked, nearerSide(limiter, at(0).shape));
    const center = Number(scenario.settings?.center ?? flat_top.center);
    return solver.solve(shaping, {
      ...shapeWithStrikes(limiter, shape, strikes),
      ip,
      toroidalField: (scenario.b_tor * center) / shape.R,
    });
  };
}
