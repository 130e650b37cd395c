// Repeats a published NSFsim run on the nsfntt2024 twin, and prints the differences.
// After `npm run build:node`: npx tsx scripts/nsfsim.ts example.hdf5 [input.json]
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import h5wasm, { type Dataset } from 'h5wasm/node';
import { distanceToOutline, type Point } from '../src/geometry/polygon.ts';
import { readInput } from '../src/model/simulation/compiled.ts';
import { MachineModel } from '../src/physics/machine/machineModel.ts';
import { Simulation } from '../src/simulator/simulation.ts';
import { scheduledSteps } from '../src/simulator/schedule.ts';
import { findTwin } from '../src/twins/twins.ts';

const { machine } = findTwin('nsfntt2024')!;

/** Every dataset that the comparison uses, read at once. */
async function readRecord(path: string) {
  await h5wasm.ready;
  const file = new h5wasm.File(path, 'r');
  const read = <T>(name: string): T => (file.get(`NSFS/${name}`) as Dataset).to_array() as T;
  const setting = (name: string): number =>
    Number((file.get(`NSFS/INPUT/${name}`) as Dataset).value);
  const trace = (name: string): number[] => read(`OUTPUT/${name}/data`);
  const profiles = (name: string): number[][] => read(`OUTPUT/${name}/data`);
  const fields = [
    'alpha_p',
    'alpha_ff',
    'b_tor',
    'center',
    'ip',
    'time_step',
    'boundary_size',
    'profile_size',
  ];
  try {
    return {
      settings: Object.fromEntries(fields.map((name) => [name, setting(name)])),
      signals: machine.circuits.map(({ name }) => trace(name)),
      ip: trace('IP'),
      r: trace('RMAXIS'),
      z: trace('ZMAXIS'),
      betaP: trace('BETAP'),
      rho: read<number[]>('OUTPUT/ETEMP/dim_1'),
      te: profiles('ETEMP'),
      ti: profiles('ITEMP'),
      ne: profiles('EDENS'),
      boundary: read<Point[][]>('OUTPUT/BDRY/data'),
    };
  } finally {
    file.close();
  }
}

type Recorded = Awaited<ReturnType<typeof readRecord>>;

/** An input that imposes the recorded coil currents and kinetic profiles, with no feedback. */
function inputOf(record: Recorded, followsZ: boolean): Record<string, unknown> {
  const { te, ti, ne, rho } = record;
  return {
    ...record.settings,
    steps_num: record.ip.length,
    param_mode: 2,
    beta_p: record.betaP[0],
    kinetics_mode: 4,
    control_mode: 0,
    // The published plasma has a q95 of 1.2, at which a real one would disrupt.
    operating_limits: 0,
    // Its q is below 1 over most of its radius, where sawteeth would rebuild the whole current.
    sawteeth: 0,
    vertical_stability_mode: 1,
    r_mag: record.r[0],
    z_mag: record.z[0],
    t_e_axis: te[0][0],
    t_e_bndry: te[0].at(-1),
    t_i_axis: ti[0][0],
    t_i_bndry: ti[0].at(-1),
    zeff_axis: 1.5,
    zeff_bndry: 1.5,
    steps: record.ip.map((_, step) => ({
      step,
      signals: record.signals.map((signal) => signal[step]),
      external_profile_norm_coords: rho.map((value) => (value - rho[0]) / (rho.at(-1)! - rho[0])),
      te_profile: te[step],
      ti_profile: ti[step],
      ne_profile: ne[step],
      z_evolution: followsZ ? record.z[step] : null,
    })),
  };
}

/**
 * Our values less NSFsim's. For the boundary it is the root mean square distance of their points
 * from our outline.
 */
export interface Difference {
  step: number;
  rMillimetres: number;
  zMillimetres: number;
  boundaryMillimetres: number;
  ipPercent: number;
}

export interface Comparison {
  input: Record<string, unknown>;
  differences: Difference[];
  /** Why the run ended early, if it did. */
  reason?: string;
}

/**
 * Runs the recorded discharge and compares. If `followsZ`, an artificial field keeps the axis at
 * the recorded height.
 */
export async function compareWithNsfsim(path: string, followsZ: boolean): Promise<Comparison> {
  const record = await readRecord(path);
  const input = inputOf(record, followsZ);
  const { value, issues } = readInput(input);
  if (!value) throw new Error(JSON.stringify(issues));
  const run = new Simulation(new MachineModel(machine), value);
  const differences: Difference[] = [];
  for (const given of scheduledSteps(value)) {
    const result = run.step(given);
    if (!result.ok) return { input, differences, reason: result.reason };
    const { step, snapshot } = result;
    const misses = record.boundary[step].map((point) =>
      distanceToOutline(snapshot.boundary, point),
    );
    differences.push({
      step,
      rMillimetres: 1e3 * (snapshot.scalars.r_mag - record.r[step]),
      zMillimetres: 1e3 * (snapshot.scalars.z_mag - record.z[step]),
      boundaryMillimetres: (1e3 * Math.hypot(...misses)) / Math.sqrt(misses.length),
      ipPercent: 100 * (snapshot.scalars.ip / record.ip[step] - 1),
    });
  }
  return { input, differences };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [path, inputPath] = process.argv.slice(2);
  for (const followsZ of [false, true]) {
    const { input, differences, reason } = await compareWithNsfsim(path, followsZ);
    const shown = differences.filter(
      ({ step }) => step % 10 === 0 || step === differences.length - 1,
    );
    console.log(followsZ ? 'Z held on the recorded path' : 'Free');
    console.table(
      shown.map((row) =>
        Object.fromEntries(
          Object.entries(row).map(([key, value]) => [key, Number(value.toFixed(1))]),
        ),
      ),
    );
    if (reason) console.log(reason);
    if (inputPath && !followsZ) writeFileSync(inputPath, JSON.stringify(input));
  }
}
