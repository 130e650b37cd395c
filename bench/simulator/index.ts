import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { readInput } from '../../src/model/simulation/compiled.ts';
import { Stopwatch, type Timing } from '../../src/physics/cases/stopwatch.ts';
import { solveTransport } from '../../src/physics/cases/transport/transportCase.ts';
import { InverseSolver } from '../../src/physics/inverse/inverseSolver.ts';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { Simulation } from '../../src/simulator/simulation.ts';
import { scheduledSteps } from '../../src/simulator/schedule.ts';
import { RECIPES } from '../../src/twins/presets/recipes.ts';
import { findTwin, presetsOf, SIMULATORS, TWINS } from '../../src/twins/registry.ts';
import { burningCase } from '../../tests/support/transportCase.ts';
import { type Benchmark, type Result, summarise } from '../harness.ts';
import { cpuTime, repeated } from './cpuTime.ts';
import { kernelResults } from './kernels.ts';
import { referenceCase } from './referenceCase.ts';

/** A case's filaments are thin rings, which must not coincide. These MAST-U plates lie on others. */
const COINCIDING_PLATES = [
  'ring_plate_minor_upper_2',
  'ring_plate_minor_lower_2',
  'd2_case_lower_2',
  'dp_case_lower_3',
];

const root = resolve(import.meta.dirname, '../..');
const ours = (name: string, samples: number[]): Result =>
  summarise(name, 'separatrix', 'ms', samples);

function freshSolves(name: string, path: string): Result[] {
  const timings = repeated(7, (): Timing => {
    const answer = execFileSync(
      process.execPath,
      [join(root, 'bin/separatrix.js'), 'solve', path],
      { encoding: 'utf8' },
    );
    return JSON.parse(answer).timing;
  });
  return [
    ours(
      `${name}: step of a fresh solve`,
      timings.map(({ step_ms }) => step_ms),
    ),
    ours(
      `${name}: set-up`,
      timings.map(({ setup_ms }) => setup_ms),
    ),
  ];
}

function freshSolvesOf(name: string, problem: unknown): Result[] {
  const folder = mkdtempSync(join(tmpdir(), 'separatrix-bench-'));
  try {
    writeFileSync(join(folder, 'case.json'), JSON.stringify(problem));
    return freshSolves(name, join(folder, 'case.json'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** TORAX's burning plasma if it lies beside the checkout, or else a case of our own like it. */
function transportSteps(): Result[] {
  const published = resolve(root, '../shared/transport/iter-burning.json');
  const isPublished = existsSync(published);
  const name = isPublished ? 'iter-burning' : 'D-T burn of ITER’s size';
  const problem = isPublished ? JSON.parse(readFileSync(published, 'utf8')) : burningCase();
  const samples = repeated(12, () => {
    let steps = 0;
    const time = cpuTime(() => {
      const answer = solveTransport(problem.inputs, new Stopwatch(() => 0));
      steps = answer.traces.time.length - 1;
    });
    return time / steps;
  });
  // The first solves are left out, because the compiler is still at work in them.
  return [ours(`${name}: transport step`, samples.slice(5)), ...freshSolvesOf(name, problem)];
}

/** FreeGSNKE's own case, if it lies beside the checkout. */
function publishedDisplacement(): Result[] {
  const published = resolve(root, '../shared/physics/evolutive-mastu-vertical.json');
  return existsSync(published) ? freshSolves('evolutive-mastu-vertical', published) : [];
}

/** A case like FreeGSNKE's, made from our twin. */
function twinDisplacement(): Result[] {
  const { machine } = findTwin('mastu')!;

  const passives = machine.passives.filter(({ name }) => !COINCIDING_PLATES.includes(name));
  const problem = referenceCase({ ...machine, passives }, presetsOf('mastu')[0].input, {
    size: 65,
    steps: 40,
    // This plasma is lost after 5 ms, and the 40 steps end well before that.
    dt: 7.5e-5,
  });
  for (const voltages of problem.inputs.voltages) voltages[voltages.length - 1] += 2;
  return freshSolvesOf('MAST-U twin, vertical displacement', problem);
}

function fullSteps(presetKey: string, title: string, gridSize: number): Result[] {
  const { machine } = findTwin('d3d2024')!;
  const input = readInput(presetsOf('d3d2024').find(({ key }) => key === presetKey)!.input).value!;
  const [first, ...rest] = scheduledSteps(input);
  const samples = repeated(5, () => {
    let run: Simulation;
    const setUp = cpuTime(() => (run = new Simulation(new MachineModel(machine, gridSize), input)));
    const start = cpuTime(() => run.step(first));
    const steps = cpuTime(() => {
      if (!rest.every((step) => run.step(step).ok)) throw new Error('The plasma was lost.');
    });
    return { setUp, start, step: steps / rest.length };
  });
  const name = `DIII-D ${title}, ${gridSize}×${gridSize}`;
  return [
    ours(
      `${name}: set-up`,
      samples.map(({ setUp }) => setUp),
    ),
    ours(
      `${name}: step 0 and gains`,
      samples.map(({ start }) => start),
    ),
    ours(
      `${name}: step with transport`,
      samples.map(({ step }) => step),
    ),
  ];
}

function draggedCoil(): Result {
  const { machine } = findTwin('d3d2024')!;
  const solver = new InverseSolver();
  const dragged = machine.circuits[7];
  const samples = repeated(31, (k) => {
    const circuit = JSON.parse(JSON.stringify(dragged));
    for (const corner of circuit.coils[0].corners) corner[0] += 0.01 * k;
    return cpuTime(() =>
      solver.solve(
        { ...machine, circuits: machine.circuits.with(7, circuit) },
        RECIPES.d3d2024.target,
      ),
    );
  });
  return ours('DIII-D: inverse solve after a coil moves 1 cm', samples.slice(1));
}

/** All times are CPU times. */
export const run: Benchmark = async () => [
  ...publishedDisplacement(),
  ...twinDisplacement(),
  ...SIMULATORS.flatMap(({ gridSize }) => fullSteps('heated-ramp', 'heated ramp', gridSize)),
  ...fullSteps('h-mode', 'H-mode', SIMULATORS[0].gridSize),
  ...transportSteps(),
  ours(
    'set-up of each of the twins',
    TWINS.map(({ machine }) => cpuTime(() => new MachineModel(machine))),
  ),
  draggedCoil(),
  ...kernelResults(),
];
