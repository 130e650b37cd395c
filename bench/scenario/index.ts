/** Times the designer, and what the queue of jobs adds to the runs of a sweep. */
import { withFlatTopShape } from '../../src/model/scenario/flatTop.ts';
import { designOn } from '../../src/runs/scenarios.ts';
import { BUILT_IN_TWINS } from '../../src/twins/runnableTwins.ts';
import { basisOf } from '../../src/twins/scenarios/basis.ts';
import { equilibriumFinder } from '../../src/twins/scenarios/cursorEquilibrium.ts';
import { templateOf } from '../../src/twins/scenarios/templates.ts';
import { fluxLinesOf } from '../../src/web/charts/fluxLines.ts';
import { type Benchmark, type Result, summarise } from '../harness.ts';
import { cpuTime, repeated } from '../simulator/cpuTime.ts';
import { sweepOverhead } from './sweepOverhead.ts';

const DRAG = { moves: 40, kappaForEach: 0.005, time: 2 };

const basisFor = (key: string) => basisOf(BUILT_IN_TWINS.find((twin) => twin.key === key)!);

/** The work of the page's worker for each move of a drag of the elongation. */
function cursor(): Result {
  const scenario = templateOf('d3d2024');
  const find = equilibriumFinder(basisFor('d3d2024'));
  find(scenario, DRAG.time);
  const samples = Array.from({ length: DRAG.moves }, (_, move) => {
    const dragged = withFlatTopShape(scenario, { kappa: 1.75 - DRAG.kappaForEach * (move + 1) });
    return cpuTime(() => fluxLinesOf(find(dragged, DRAG.time)));
  });
  return summarise('equilibrium at the cursor', 'separatrix', 'ms', samples);
}

/** A template has about 100 slices. */
function design(key: string): Result {
  const samples = repeated(5, () => cpuTime(() => designOn(basisFor(key), templateOf(key))));
  return summarise(`design ${key}`, 'separatrix', 'ms', samples);
}

export const run: Benchmark = async () => [
  cursor(),
  design('d3d2024'),
  design('iter'),
  ...(await sweepOverhead(100)),
  ...(await sweepOverhead(1000)),
];
