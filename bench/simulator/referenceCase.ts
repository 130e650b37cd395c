import type { Machine } from '../../src/physics/machine/machine.ts';
import type { SimulationInput } from '../../src/model/simulation/schema.ts';
import { MU0 } from '../../src/physics/constants.ts';
import { gridAround } from '../../src/physics/grid/grid.ts';
import { machineConductors } from '../../src/physics/machine/machineConductors.ts';

/** A preset's starting plasma as an evolutive case for `separatrix solve`, with voltages that hold each current. */
export function referenceCase(
  machine: Machine,
  input: SimulationInput,
  { size, steps, dt }: { size: number; steps: number; dt: number },
): { schema: string; inputs: { voltages: number[][] } & Record<string, unknown> } {
  const { signals = [] } = input.steps![0];
  const loops = machineConductors(machine).map(({ name, resistance, filaments }, k) => ({
    name,
    resistance,
    current: k < signals.length ? signals[k] / machine.circuits[k].referenceTurns : 0,
    filaments: filaments.map(({ r, z, dr, dz, turns }) => [r, z, dr, dz, turns]),
  }));
  const circuits = loops.slice(0, signals.length);
  const { rMin, rMax, zMin, zMax } = gridAround(machine.limiter, size);
  // This is three times the mean pressure that this share of the current gives a plasma which fills
  // a third of the grid.
  const pressure =
    (9 * input.beta_p! * MU0 * input.ip ** 2) / (8 * Math.PI * (rMax - rMin) * (zMax - zMin));
  return {
    schema: 'evolutive-equilibrium/1',
    inputs: {
      grid: { r_min: rMin, r_max: rMax, z_min: zMin, z_max: zMax, nr: size, nz: size },
      circuits,
      passives: loops.slice(signals.length),
      limiter: machine.limiter,
      ip: input.ip,
      r_bt: input.b_tor * input.center,
      profile: {
        kind: 'paxis_ip',
        p_axis: pressure,
        alpha_m: 1,
        alpha_n: input.alpha_p,
        r0: input.center,
      },
      axis_hint: [input.r_mag, input.z_mag],
      plasma_resistivity: 1e-7,
      dt,
      voltages: Array.from({ length: steps }, () =>
        circuits.map(({ resistance, current }) => resistance * current),
      ),
      p_axis: Array.from({ length: steps }, () => pressure),
    },
  };
}
