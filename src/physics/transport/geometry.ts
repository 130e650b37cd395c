import { TWO_PI } from '../constants.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { PlasmaFailure } from '../errors.ts';
import type { Domain } from '../grid/domain.ts';
import { interpolateLinear, smoothCurve } from '../numerics/interpolation.ts';
import { differences, tabulate } from '../numerics/vectors.ts';
import { fluxSurfaces } from '../surfaces/fluxSurfaces.ts';
import { rayTracerFor } from '../surfaces/rays.ts';
import type { RadialGrid } from './radialGrid.ts';

/** What the radial equations need to know of an equilibrium. */
export interface Geometry extends RadialGrid {
  /** The size of each node's cell: its volume [m³], its area [m²], and ∫ dA/R [m]. */
  volume: Float64Array;
  area: Float64Array;
  areaOverR: Float64Array;
  /** These are on the nodes: ψₙ, q, F [T m] and the inverse aspect ratio. */
  psiN: Float64Array;
  q: Float64Array;
  f: Float64Array;
  epsilon: Float64Array;
  /**
   * ⟨|∇V|²⟩/ΔV on each cell face [m]. Multiplied by a diffusivity and a difference, it gives a
   * flow.
   */
  conductance: Float64Array;
  /** The poloidal flux between the two nodes of each cell face, per ampere enclosed [H]. */
  inductance: Float64Array;
  /** The radii of the whole plasma [m]. */
  majorRadius: number;
  minorRadius: number;
  /** The vacuum field at the major radius [T]. */
  field: number;
  /** The toroidal flux inside the boundary [Wb]. */
  toroidalFlux: number;
  /** The poloidal flux between the axis and the boundary, and that on the axis [Wb/rad]. */
  span: number;
  psiAxis: number;
  q95: number;
  /** The area over πa². */
  areaElongation: number;
}

/** The levels of ψₙ at which surfaces are traced. They are dense near the axis and the boundary. */
const LEVELS = tabulate(22, (k) => Math.sin((Math.PI * k) / 42) ** 2);
const LAST = LEVELS.length - 1;
const RAYS = 40;

/** The geometry of an equilibrium. `vacuumF` is |R B_φ| outside the plasma [T m]. */
export function geometryOf(
  domain: Domain,
  state: Equilibrium,
  vacuumF: number,
  grid: RadialGrid,
): Geometry {
  const surfaces = fluxSurfaces(rayTracerFor(domain, state), state, vacuumF, LEVELS, RAYS);
  // On a separatrix q diverges, so the edge takes the values of the surface just inside it.
  if (!state.topology.limited)
    for (const values of [surfaces.q, surfaces.gradientSpread]) values[LAST] = values[LAST - 1];
  const toroidalFlux = surfaces.toroidalFlux[LAST];
  // Enclosed quantities are nearly linear in ρ².
  const x = surfaces.toroidalFlux.map((flux) => flux / toroidalFlux);
  const at = (values: Float64Array, radii: Float64Array): Float64Array => {
    const curve = smoothCurve(x, values);
    return radii.map((rho) => curve(rho * rho));
  };
  const { rho, cellFaces } = grid;
  const faces = cellFaces.subarray(1, -1);
  const { rInner, rOuter, surfaceArea, gradientSpread } = surfaces;
  const { span } = state.topology;
  const psiN = at(LEVELS, rho);
  const volumeBetween = differences(at(surfaces.volume, rho));
  const gradient = at(
    surfaceArea.map((area, k) => area * area * gradientSpread[k]),
    faces,
  );
  const enclosed = at(surfaces.current, faces);
  const minorRadius = (rOuter[LAST] - rInner[LAST]) / 2;
  const majorRadius = (rOuter[LAST] + rInner[LAST]) / 2;
  const epsilonSquared = at(
    rOuter.map((outer, k) => ((outer - rInner[k]) / (outer + rInner[k])) ** 2),
    rho,
  );
  const geometry = {
    rho,
    cellFaces,
    volume: differences(at(surfaces.volume, cellFaces)),
    area: differences(at(surfaces.area, cellFaces)),
    areaOverR: differences(at(surfaces.areaOverR, cellFaces)),
    psiN,
    q: rho.map((radius) => interpolateLinear(x, surfaces.q, radius * radius)),
    f: at(surfaces.f, rho),
    epsilon: epsilonSquared.map((value) => Math.sqrt(Math.max(value, 0))),
    conductance: gradient.map((value, k) => value / volumeBetween[k]),
    inductance: differences(psiN).map((step, k) => (TWO_PI * span * step) / enclosed[k]),
    majorRadius,
    minorRadius,
    field: vacuumF / majorRadius,
    toroidalFlux,
    span,
    psiAxis: state.topology.axis.psi,
    q95: smoothCurve(LEVELS, surfaces.q)(0.95),
    areaElongation: surfaces.area[LAST] / (Math.PI * minorRadius ** 2),
  };
  const { volume, areaOverR, conductance, inductance } = geometry;
  if (
    ![volume, areaOverR, conductance, inductance].every((values) =>
      values.every((value) => value > 0),
    )
  ) {
    throw new PlasmaFailure('the flux surfaces are no longer nested around one axis');
  }
  return geometry;
}
