import { MU0, TWO_PI } from '../constants.ts';
import { ringFluxAt } from '../kernels/ringFlux.ts';
import type { Conductor, Filament } from './conductor.ts';

/**
 * The self-inductance of one turn with a rectangular section, L = μ₀r (ln(8r/(dr + dz)) − ½) [H].
 */
const selfInductance = ({ r, dr, dz }: Filament): number =>
  MU0 * r * (Math.log((8 * r) / (dr + dz)) - 0.5);

/** The symmetric matrix M [H], by rows: Mₐᵦ = Σ turnsᵢ turnsⱼ 2πG over the pairs of filaments. */
export function inductanceMatrix(conductors: readonly Conductor[]): Float64Array {
  const n = conductors.length;
  const filaments = conductors.flatMap((conductor) => conductor.filaments);
  const owners = conductors.flatMap((conductor, owner) => conductor.filaments.map(() => owner));
  const turns = Float64Array.from(filaments, (filament) => filament.turns);
  const fluxOf = ringFluxAt(filaments.map(({ r, z }) => [r, z]));
  const matrix = new Float64Array(n * n);
  filaments.forEach((source, i) => {
    const flux = fluxOf([source]);
    flux[i] = (source.turns * selfInductance(source)) / TWO_PI;
    // Half of each term goes to either side of the diagonal. That keeps M symmetric when two
    // overlapping filaments have different cores.
    for (let j = 0; j < flux.length; j++) {
      const half = Math.PI * turns[j] * flux[j];
      matrix[owners[i] * n + owners[j]] += half;
      matrix[owners[j] * n + owners[i]] += half;
    }
  });
  conductors.forEach(({ inductance = 0 }, k) => {
    matrix[k * (n + 1)] = Math.max(matrix[k * (n + 1)], inductance);
  });
  return matrix;
}
