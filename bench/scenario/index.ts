import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { BUILT_IN_TWINS } from '../../src/twins/runnableTwins.ts';
import { designScenario } from '../../src/twins/scenarios/designScenario.ts';
import { templateOf } from '../../src/twins/scenarios/templates.ts';
import { type Benchmark, summarise } from '../harness.ts';
import { cpuTime, repeated } from '../simulator/cpuTime.ts';

/** The CPU time to design a twin's template, which has about 100 slices. */
export const run: Benchmark = async () =>
  BUILT_IN_TWINS.filter(({ key }) => key === 'd3d2024' || key === 'iter').map((twin) => {
    const model = new MachineModel(twin.machine);
    const scenario = templateOf(twin.key);
    const samples = repeated(5, () => cpuTime(() => designScenario(twin, model, scenario)));
    return summarise(`design ${twin.key}`, 'separatrix', 'ms', samples);
  });
