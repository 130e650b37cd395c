import type { Point } from '../../geometry/polygon.ts';
import type { Machine, Probe } from './machine.ts';
import type { Conductor } from '../conductors/conductor.ts';
import { TWO_PI } from '../constants.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import type { Domain } from '../grid/domain.ts';
import { nodePoint } from '../grid/grid.ts';
import { type Ring, ringFluxAt } from '../kernels/ringFlux.ts';
import { RowTable } from '../kernels/rowTable.ts';
import { addScaled, indicesUpTo, scaled } from '../numerics/vectors.ts';

/** Half of the distance over which a probe takes the difference of the flux, relative to R. */
const HALF_SPAN = 5e-4;

/** The field along a probe is the slope of ψ at a right angle to it, over R. */
function straddle({ r, z, angle }: Probe): Point[] {
  const dr = HALF_SPAN * r * Math.sin(angle);
  const dz = -HALF_SPAN * r * Math.cos(angle);
  return [
    [r + dr, z + dz],
    [r - dr, z - dz],
  ];
}

/** Synthetic flux loops [Wb] and probes [T]. They do not see the artificial fields. */
export class Sensors {
  readonly #loopCount: number;
  readonly #conductors: Int32Array;
  readonly #fromConductors: RowTable;
  readonly #fromPlasma: RowTable;

  constructor(
    { loops, probes }: Machine,
    { grid, insideNodes }: Domain,
    conductors: readonly Conductor[],
  ) {
    const count = loops.length + probes.length;
    const fluxOf = ringFluxAt([
      ...loops.map(({ r, z }): Point => [r, z]),
      ...probes.flatMap(straddle),
    ]);
    const fill = (row: Float32Array, rings: readonly Ring[]): void => {
      const flux = fluxOf(rings);
      for (let k = 0; k < loops.length; k++) row[k] = TWO_PI * flux[k];
      for (let k = 0, at = loops.length; k < probes.length; k++, at += 2) {
        row[loops.length + k] = (flux[at] - flux[at + 1]) / (2 * HALF_SPAN * probes[k].r ** 2);
      }
    };
    this.#loopCount = loops.length;
    this.#conductors = indicesUpTo(conductors.length);
    this.#fromConductors = new RowTable(conductors.length, count);
    conductors.forEach(({ filaments }, k) => fill(this.#fromConductors.row(k), filaments));
    this.#fromPlasma = new RowTable(grid.nr * grid.nz, count);
    const core = Math.sqrt(grid.dr * grid.dz) / 2;
    for (const node of insideNodes) {
      const [r, z] = nodePoint(grid, node);
      fill(this.#fromPlasma.row(node), [{ r, z, core, turns: 1 }]);
    }
  }

  /**
   * What the sensors measure. `sign` is that of the plasma current, which the solver takes as
   * positive.
   */
  read(
    { current, currents }: Equilibrium,
    sign: number,
  ): { loops: Float64Array; probes: Float64Array } {
    const conductors = this.#conductors;
    const loopCount = this.#loopCount;
    const values = scaled(this.#fromPlasma.combine(current.nodes, current.weights), sign);
    addScaled(
      values,
      sign,
      this.#fromConductors.combine(conductors, currents.subarray(0, conductors.length)),
    );
    return { loops: values.slice(0, loopCount), probes: values.slice(loopCount) };
  }
}
