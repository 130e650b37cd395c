import type { Point } from '../../geometry/polygon.ts';
import { kernelMemory } from './kernelMemory.ts';

/** A thin toroidal ring of current. */
export interface Ring {
  r: number;
  z: number;
  /** The ampere-turns per ampere, which have a sign and may be fractional. */
  turns: number;
  /**
   * Within this distance [m] of the ring the flux stops rising, as it does inside a real conductor.
   */
  core: number;
}

/**
 * Green's function of Δ* at a fixed set of points.
 *
 * @returns a function that gives the flux [Wb/rad per A] of some rings at those points, in an array
 * that its next call overwrites
 */
export function ringFluxAt(points: readonly Point[]): (rings: readonly Ring[]) => Float64Array {
  const count = points.length;
  const { kernels, rs, zs, flux } = kernelMemory({ rs: count, zs: count, flux: count });
  for (let k = 0; k < count; k++) {
    rs[k] = points[k][0];
    zs[k] = points[k][1];
  }
  const result = flux.subarray(0, count);
  return (rings) => {
    flux.fill(0);
    for (const { r, z, core, turns } of rings) {
      kernels.addRingFlux(
        rs.byteOffset,
        zs.byteOffset,
        flux.length,
        r,
        z,
        core,
        turns,
        flux.byteOffset,
      );
    }
    return result;
  };
}
