/** Puts a flux map on the even grid that a G-EQDSK and the solver's interpolation need. */
import { createGrid, type Grid } from '../../physics/grid/grid.ts';
import { smoothCurve } from '../../physics/numerics/interpolation.ts';
import { differences, tabulate } from '../../physics/numerics/vectors.ts';
import { cannotExport, graphName } from './refusals.ts';
import type { TimeSlice } from './timeSlice.ts';

/** The interpolation spans this many nodes. */
const MIN_NODES = 6;
/** An uneven axis gets its finest spacing everywhere, as far as this many nodes allow. */
const MAX_RESAMPLED_NODES = 257;
/** An axis is even if no node is further than this share of a cell from its place. */
const EVENNESS = 1e-3;

export interface EvenMap {
  grid: Grid;
  /** The flux [Wb/rad] on the grid's nodes, with Z running fastest. */
  psi: Float64Array;
  isResampled: boolean;
}

function isEven(axis: Float64Array): boolean {
  const step = (axis.at(-1)! - axis[0]) / (axis.length - 1);
  return axis.every((value, k) => Math.abs(value - axis[0] - k * step) <= EVENNESS * step);
}

function evenCount(axis: Float64Array): number {
  if (isEven(axis)) return axis.length;
  const finest = differences(axis).reduce((a, b) => Math.min(a, b));
  const needed = Math.round((axis.at(-1)! - axis[0]) / finest) + 1;
  return Math.max(axis.length, Math.min(needed, MAX_RESAMPLED_NODES));
}

/** Returns a function that takes values along the axis `from` to the even axis `to`. */
function resampler(from: Float64Array, to: Float64Array): (values: Float64Array) => Float64Array {
  return isEven(from) ? (values) => values : (values) => to.map(smoothCurve(from, values));
}

export function evenMap({ map: { r, z, values }, when }: TimeSlice): EvenMap {
  const fault = (cause: string): Error => cannotExport(`${graphName('MEP')}${when} ${cause}.`);
  if (Math.min(r.length, z.length) < MIN_NODES) {
    throw fault(`has ${r.length} × ${z.length} nodes, and needs ${MIN_NODES} each way`);
  }
  if (![r, z].every((axis) => differences(axis).every((step) => step > 0 && step < Infinity))) {
    throw fault('repeats a value of R or Z');
  }
  if (!values.every(Number.isFinite)) {
    throw fault('has gaps, which a G-EQDSK cannot hold. Choose another time');
  }
  const bounds = { rMin: r[0], rMax: r.at(-1)!, zMin: z[0], zMax: z.at(-1)! };
  const grid = createGrid(bounds, evenCount(r), evenCount(z));
  const alongR = resampler(r, grid.r);
  const alongZ = resampler(z, grid.z);
  const rows = Array.from(z, (_, j) => alongR(values.subarray(j * r.length, (j + 1) * r.length)));
  const psi = new Float64Array(grid.nr * grid.nz);
  for (let i = 0; i < grid.nr; i++) {
    psi.set(alongZ(tabulate(z.length, (j) => rows[j][i])), i * grid.nz);
  }
  return { grid, psi, isResampled: !isEven(r) || !isEven(z) };
}
