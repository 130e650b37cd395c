import { scaled } from '../numerics/vectors.ts';
import type { Geometry } from './geometry.ts';
import { Tridiagonal } from './tridiagonal.ts';

/** The inward pinch has the strength that leaves n ∝ exp(−PEAKING ρ²) where there is no source. */
const PEAKING = 0.7;

/**
 * One implicit step of the electron density, which keeps its value on the boundary.
 *
 * @param source electrons per second into each cell
 * @returns the density [m⁻³], and the electrons per second that leave
 */
export function diffuseParticles(
  { rho, volume, conductance }: Geometry,
  ne: Float64Array,
  diffusivity: Float64Array,
  source: Float64Array,
  dt: number,
): { ne: Float64Array; loss: number } {
  const last = ne.length - 1;
  const system = new Tridiagonal(
    scaled(volume, 1 / dt),
    source.map((rate, k) => rate + (volume[k] * ne[k]) / dt),
  );
  const pinch = diffusivity.map((_, k) =>
    Math.exp((PEAKING * (rho[k + 1] ** 2 - rho[k] ** 2)) / 2),
  );
  const outwards = diffusivity.map((d, k) => (d * conductance[k]) / pinch[k]);
  const inwards = diffusivity.map((d, k) => d * conductance[k] * pinch[k]);
  for (let k = 0; k < last; k++) system.addFlow(k, outwards[k], inwards[k]);
  system.fix(last, ne[last]);
  const next = system.solve();
  return {
    ne: next,
    loss: outwards[last - 1] * next[last - 1] - inwards[last - 1] * next[last] + source[last],
  };
}
