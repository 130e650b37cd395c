import { MU0, TWO_PI } from '../constants.ts';
import { determinant } from '../equilibrium/criticalPoints.ts';
import { integralToEdge, valueAtFlux } from '../equilibrium/currentProfile.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { PlasmaFailure } from '../errors.ts';
import type { NestedFlux, RayTracer } from './rays.ts';

/** Quantities on nested surfaces. ⟨·⟩ is the flux-surface average. */
export interface SurfaceGeometry {
  psiN: Float64Array;
  /** What each surface encloses: area [m²], volume [m³] and current [A]. */
  area: Float64Array;
  volume: Float64Array;
  current: Float64Array;
  /** ∫ dA/R [m] over the enclosed section, which is ∫ ⟨1/R²⟩ dV / 2π. */
  areaOverR: Float64Array;
  /** ∮ dl/(R |∇ψ|) around each surface [m/(Wb/rad)]. */
  overR: Float64Array;
  /** The area of each surface [m²]. */
  surfaceArea: Float64Array;
  /**
   * ⟨|∇V|²⟩ over the square of the surface's area. It is 1 where the surfaces are evenly spaced.
   */
  gradientSpread: Float64Array;
  /** The least and greatest R [m]. */
  rInner: Float64Array;
  rOuter: Float64Array;
}

export interface FluxSurfaces extends SurfaceGeometry {
  /** The function F = R B_φ [T m], which is taken as positive. */
  f: Float64Array;
  /**
   * The safety factor, which is taken as positive. On a separatrix it is as large as the nearest
   * ray makes it.
   */
  q: Float64Array;
  /** The toroidal flux inside each surface [Wb]. */
  toroidalFlux: Float64Array;
}

/**
 * Traces the surfaces at `psiN`, which rises from 0. A ray's share of ∮ dl/|∇ψ| is
 * stretch · s dθ / |∂ψ/∂s|, and the enclosed integrals are exact along each ray.
 */
export function traceSurfaces(
  tracer: RayTracer,
  { axis, span }: NestedFlux['topology'],
  psiN: Float64Array,
  rays: number,
): SurfaceGeometry {
  const zeros = (): Float64Array => new Float64Array(psiN.length);
  const area = zeros();
  const volume = zeros();
  const areaOverR = zeros();
  const current = zeros();
  const surfaceArea = zeros();
  const overR = zeros();
  const timesR = zeros();
  const gradientTimesR = zeros();
  const rInner = zeros().fill(axis.r);
  const rOuter = zeros().fill(axis.r);
  const wedge = (tracer.stretch * TWO_PI) / rays;
  for (let ray = 0; ray < rays; ray++) {
    tracer.aim((TWO_PI * ray) / rays);
    for (let k = 1; k < psiN.length; k++) {
      tracer.advanceTo(psiN[k]);
      const s = tracer.distance;
      const outwards = s * tracer.alongR;
      const r = axis.r + outwards;
      const sector = (wedge * s * s) / 2;
      area[k] += sector;
      volume[k] += TWO_PI * sector * (axis.r + (2 * outwards) / 3);
      areaOverR[k] += (sector * meanInverse(outwards / axis.r)) / axis.r;
      const share = (wedge * s) / (span * Math.max(tracer.slope, 1e-3 / s));
      overR[k] += share / r;
      timesR[k] += share * r;
      current[k] += (share * tracer.gradientSquared) / (MU0 * r);
      surfaceArea[k] += TWO_PI * r * share * Math.sqrt(tracer.gradientSquared);
      gradientTimesR[k] += share * r * tracer.gradientSquared;
      rInner[k] = Math.min(rInner[k], r);
      rOuter[k] = Math.max(rOuter[k], r);
    }
  }

  overR[0] = TWO_PI / (axis.r * Math.sqrt(determinant(axis.hessian)));
  const gradientSpread = surfaceArea.map(
    (s, k) => (TWO_PI ** 2 * timesR[k] * gradientTimesR[k]) / s ** 2,
  );
  gradientSpread[0] = gradientSpread[1];
  return {
    psiN,
    area,
    volume,
    current,
    areaOverR,
    overR,
    surfaceArea,
    gradientSpread,
    rInner,
    rOuter,
  };
}

/** The safety factor q = (F/2π) ∮ dl/(R |∇ψ|) of each surface. */
export const safetyFactor = ({ overR }: SurfaceGeometry, f: Float64Array): Float64Array =>
  f.map((value, k) => (value * overR[k]) / TWO_PI);

/** The toroidal flux ∫ F dA/R [Wb] inside each surface. */
export function toroidalFluxOf({ areaOverR }: SurfaceGeometry, f: Float64Array): Float64Array {
  const flux = new Float64Array(f.length);
  for (let k = 1; k < f.length; k++) {
    flux[k] = flux[k - 1] + ((f[k] + f[k - 1]) / 2) * (areaOverR[k] - areaOverR[k - 1]);
  }
  return flux;
}

/** @param vacuumF |R B_φ| outside the plasma [T m] */
export function fluxSurfaces(
  tracer: RayTracer,
  state: Equilibrium,
  vacuumF: number,
  psiN: Float64Array,
  rays: number,
): FluxSurfaces {
  const surfaces = traceSurfaces(tracer, state.topology, psiN, rays);
  const f = toroidalFieldFunction(state, vacuumF, psiN);
  return {
    f,
    q: safetyFactor(surfaces, f),
    toroidalFlux: toroidalFluxOf(surfaces, f),
    ...surfaces,
  };
}

/** The mean of 1/(1 + x t) over a sector, 2 ∫₀¹ t dt/(1 + x t). */
const meanInverse = (x: number): number =>
  Math.abs(x) < 1e-3 ? 1 - (2 * x) / 3 + (x * x) / 2 : (2 * (x - Math.log1p(x))) / (x * x);

/** F² = F_vacuum² + 2 ∫ FF′ dψ, from the boundary inwards. */
function toroidalFieldFunction(
  state: Equilibrium,
  vacuumF: number,
  psiN: Float64Array,
): Float64Array {
  const integral = integralToEdge(state.profile.ffprime);
  const scale = 2 * state.current.ffprimeScale * state.topology.span;
  const f = psiN.map((level) => Math.sqrt(vacuumF ** 2 + scale * valueAtFlux(integral, level)));
  if (f.some(Number.isNaN))
    throw new PlasmaFailure('the toroidal field is too weak to confine this pressure');
  return f;
}
