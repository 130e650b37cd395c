import { MU0, TWO_PI } from '../../constants.ts';
import { interpolateLinear } from '../../numerics/interpolation.ts';
import { differences, scaled } from '../../numerics/vectors.ts';
import { zeros } from '../../numerics/zeros.ts';
import type { TransportGeometry } from '../../transport/transportGeometry.ts';
import type { TransportInputs } from './transportSchema.ts';

/** The boundary's node has a cell of this width in ρ, which is too thin to hold anything. */
const BOUNDARY_CELL = 1e-7;

export interface CaseGeometry extends TransportGeometry {
  /** The enclosed current over dψ/dρ on each node, G F/(16π³ μ₀ Φ) [A/Wb]. */
  currentPerSlope: Float64Array;
}

/** A table on the case's `geometry.rho`, at other radii. */
export const sampled = (
  { geometry }: TransportInputs,
  table: number[],
  radii: Float64Array,
): Float64Array => radii.map((rho) => interpolateLinear(geometry.rho, table, rho));

/** The case's own cells, and one more node on the boundary. */
export function caseGeometry(inputs: TransportInputs): CaseGeometry {
  const { geometry: given, grid } = inputs;
  const { R0, toroidal_flux: toroidalFlux } = given;
  const rho = Float64Array.from([...grid.cells, 1]);
  const cellFaces = Float64Array.from([...grid.faces.slice(0, -1), 1 - BOUNDARY_CELL, 1]);
  const onNodes = (table: number[]): Float64Array => sampled(inputs, table, rho);
  const onFaces = (table: number[]): Float64Array => sampled(inputs, table, cellFaces);
  const times = (a: Float64Array, b: Float64Array): Float64Array => a.map((one, k) => one * b[k]);
  const perSlope = (on: typeof onNodes): Float64Array =>
    scaled(
      times(on(given.current_metric), on(given.F)),
      1 / (16 * Math.PI ** 3 * MU0 * toroidalFlux),
    );

  const widths = differences(cellFaces);
  const gaps = differences(rho);
  const f = onNodes(given.F);
  const volume = times(onNodes(given.dV_drho), widths);
  const gradient = times(onFaces(given.dV_drho), onFaces(given.grad_rho2));
  const facePerSlope = perSlope(onFaces);
  const inner = onFaces(given.R_in);
  const outer = onFaces(given.R_out);
  return {
    rho,
    cellFaces,
    volume,
    area: scaled(volume, 1 / (TWO_PI * R0)),
    areaOverR: widths.map((width, k) => (2 * toroidalFlux * rho[k] * width) / f[k]),
    radius: onNodes(given.R_out.map((r, k) => (r - given.R_in[k]) / 2)),
    f,
    elongation: onNodes(given.elongation),
    conductance: gaps.map((gap, k) => gradient[k + 1] / gap),
    inductance: gaps.map((gap, k) => gap / facePerSlope[k + 1]),
    currentPerSlope: perSlope(onNodes),
    faces: {
      radius: outer.map((r, k) => (r - inner[k]) / 2),
      epsilon: outer.map((r, k) => (r - inner[k]) / (r + inner[k])),
      triangularity: onFaces(given.triangularity),
      area: times(onFaces(given.dV_drho), onFaces(given.grad_rho)),
      qTimesCurrent: scaled(times(cellFaces, facePerSlope), 2 * toroidalFlux * given.q_factor),
    },
    majorRadius: R0,
    minorRadius: given.a,
    field: given.B0,
    toroidalFlux,
    // A case has no separatrix, so no model needs to hold q below its value near one.
    q95: Infinity,
    diverted: false,
  };
}

/** A case's current is ⟨J·B⟩/B₀ over dV/(2πR₀). This is its ratio to ⟨J·B⟩ dV/(2πF), in cell `k`. */
export const currentRatio = ({ f, majorRadius, field }: TransportGeometry, k: number): number =>
  f[k] / (majorRadius * field);

/**
 * The current density j = dI/dA on each node [A/m²], as the reference defines it: by centred
 * differences of the current inside each cell's middle, and extrapolated to the first cell.
 */
export function currentDensity(geometry: CaseGeometry, enclosed: Float64Array): Float64Array {
  const { rho, cellFaces, area, inductance, currentPerSlope } = geometry;
  const last = rho.length - 2;
  const inside = zeros(rho.length);
  let innerSlope = 0;
  for (let k = 0; k <= last; k++) {
    const outerSlope = (inductance[k] * enclosed[k + 1]) / (rho[k + 1] - rho[k]);
    inside[k] = (currentPerSlope[k] * (innerSlope + outerSlope)) / 2;
    innerSlope = outerSlope;
  }
  const density = zeros(rho.length);
  for (let k = 1; k <= last; k++) {
    const outer = Math.min(k + 1, last);
    const slope = (inside[outer] - inside[k - 1]) / (rho[outer] - rho[k - 1]);
    density[k] = (slope * (cellFaces[k + 1] - cellFaces[k])) / area[k];
  }
  density[0] = 2 * density[1] - density[2];
  return density;
}
