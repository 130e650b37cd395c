import { TWO_PI } from '../constants.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { PlasmaFailure } from '../errors.ts';
import type { Domain } from '../grid/domain.ts';
import { interpolateLinear, smoothCurve } from '../numerics/interpolation.ts';
import { differences, tabulate } from '../numerics/vectors.ts';
import { zeros } from '../numerics/zeros.ts';
import { fluxSurfaces } from '../surfaces/fluxSurfaces.ts';
import { rayTracerFor } from '../surfaces/rays.ts';
import { cellMeans, type RadialGrid } from './radialGrid.ts';
import type { TransportGeometry } from './transportGeometry.ts';

/** The flux surfaces of an equilibrium. */
export interface Geometry extends TransportGeometry {
  /** These are on the nodes: ψₙ, and the equilibrium's q. */
  psiN: Float64Array;
  q: Float64Array;
  /** The poloidal flux between the axis and the boundary, and that on the axis [Wb/rad]. */
  span: number;
  psiAxis: number;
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
  // The square of a length is nearly linear in ρ² too.
  const lengthOnFaces = (values: Float64Array): Float64Array =>
    at(
      values.map((value) => value * value),
      cellFaces,
    ).map((square) => Math.sqrt(Math.max(square, 0)));
  const radius = lengthOnFaces(rOuter.map((outer, k) => (outer - rInner[k]) / 2));
  const areaInside = at(surfaces.area, cellFaces);
  const inductance = differences(psiN).map((step, k) => (TWO_PI * span * step) / enclosed[k]);
  // On a face q = ΔΦ/Δψ, where Δψ is the inductance times the current.
  const qTimesCurrent = cellFaces.map((face, k) => {
    const inner = Math.min(k, rho.length - 1);
    return k && (2 * toroidalFlux * face * (rho[inner] - rho[inner - 1])) / inductance[inner - 1];
  });
  const geometry = {
    rho,
    cellFaces,
    volume: differences(at(surfaces.volume, cellFaces)),
    area: differences(areaInside),
    areaOverR: differences(at(surfaces.areaOverR, cellFaces)),
    psiN,
    q: rho.map((radius) => interpolateLinear(x, surfaces.q, radius * radius)),
    radius: rho.map((x) => interpolateLinear(cellFaces, radius, x)),
    f: at(surfaces.f, rho),
    elongation: cellMeans(
      radius.map((_, k) => areaInside[k || 1] / (Math.PI * radius[k || 1] ** 2)),
    ),
    conductance: gradient.map((value, k) => value / volumeBetween[k]),
    inductance,
    faces: {
      radius,
      epsilon: lengthOnFaces(rOuter.map((outer, k) => (outer - rInner[k]) / (outer + rInner[k]))),
      // The rays do not resolve the tips of a surface, so its triangularity is left out.
      triangularity: zeros(cellFaces.length),
      area: lengthOnFaces(surfaceArea),
      qTimesCurrent,
    },
    diverted: !state.topology.limited,
    majorRadius,
    minorRadius,
    field: vacuumF / majorRadius,
    toroidalFlux,
    span,
    psiAxis: state.topology.axis.psi,
    q95: smoothCurve(LEVELS, surfaces.q)(0.95),
    areaElongation: surfaces.area[LAST] / (Math.PI * minorRadius ** 2),
  };
  const { volume, areaOverR, conductance } = geometry;
  if (
    ![volume, areaOverR, conductance, inductance].every((values) =>
      values.every((value) => value > 0),
    )
  ) {
    throw new PlasmaFailure('the flux surfaces are no longer nested around one axis');
  }
  return geometry;
}
