import { TWO_PI } from '../constants.ts';
import { differences, dot, tabulate } from '../numerics/vectors.ts';
import type { Geometry } from './geometry.ts';
import type { OhmsLaw } from './neoclassical.ts';
import { Tridiagonal } from './tridiagonal.ts';

/**
 * Parallel Ohm's law for the loop voltage of cell k, with I the enclosed current on its faces:
 *
 *   V = (2πη/∫dA/R) (F Δ(I/F) − I_bs) = outer · I[k + 1] − inner · I[k] − driven
 */
function cellLaws({ f, areaOverR }: Geometry, { resistivity, bootstrap }: OhmsLaw) {
  const last = f.length - 1;
  const resistance = resistivity.map((eta, k) => (TWO_PI * eta) / areaOverR[k]);
  const towards = (side: number): Float64Array =>
    resistance.map(
      (ohms, k) => (2 * ohms * f[k]) / (f[k] + f[Math.min(Math.max(k + side, 0), last)]),
    );
  return {
    inner: towards(-1),
    outer: towards(1),
    driven: resistance.map((ohms, k) => ohms * bootstrap[k]),
  };
}

/** One implicit step of Faraday's law on each face, L dI/dt = V_outside − V_inside, with Ip [A] at the edge. */
export function diffuseCurrent(
  geometry: Geometry,
  law: OhmsLaw,
  enclosed: Float64Array,
  ip: number,
  dt: number,
): Float64Array {
  const { inner, outer, driven } = cellLaws(geometry, law);
  const cells = inner.length;
  const inertia = tabulate(cells + 1, (k) =>
    k % cells === 0 ? 0 : geometry.inductance[k - 1] / dt,
  );
  const system = new Tridiagonal(
    inertia,
    inertia.map((value, k) => value * enclosed[k]),
  );
  for (let k = 0; k < cells; k++) system.addFlow(k, inner[k], outer[k], driven[k]);
  system.fix(0, 0);
  system.fix(cells, ip);
  return system.solve();
}

export interface Dissipation {
  /** The ohmic power into each cell [W]. */
  power: Float64Array;
  /** The plasma as one loop, whose voltage is resistance [Ω] · Ip − drive [V]. */
  resistance: number;
  drive: number;
}

export function dissipation(geometry: Geometry, law: OhmsLaw, enclosed: Float64Array): Dissipation {
  const { inner, outer, driven } = cellLaws(geometry, law);
  const ip = enclosed[inner.length];
  const currents = differences(enclosed);
  const resistive = outer.map((ohms, k) => ohms * enclosed[k + 1] - inner[k] * enclosed[k]);
  return {
    power: currents.map((current, k) => current * (resistive[k] - driven[k])),
    resistance: dot(currents, resistive) / ip ** 2,
    drive: dot(currents, driven) / ip,
  };
}
