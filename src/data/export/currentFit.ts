/**
 * Reads p′ and FF′ out of a flux map. Inside the plasma the Grad–Shafranov equation says
 *
 *   −Δ*ψ = μ₀ R² p′(ψ) + FF′(ψ)
 *
 * and the two terms differ in how they vary with R along a surface.
 */
import { contains } from '../../geometry/polygon.ts';
import { MU0 } from '../../physics/constants.ts';
import { interpolateLinear } from '../../physics/numerics/interpolation.ts';
import { solveDense } from '../../physics/numerics/linearSystems.ts';
import { addScaled, dot, tabulate } from '../../physics/numerics/vectors.ts';
import { reportProgress } from '../supervision.ts';
import type { EvenMap } from './evenMap.ts';
import type { PlasmaShape } from './plasmaShape.ts';
import type { Slopes } from './storedSlopes.ts';

/** Each unknown function is a Chebyshev series in ψₙ with this many terms. */
const TERMS = 6;
const MIN_NODES = 100;
/** A fine grid is sampled at about this many nodes each way, which also tames its rounding noise. */
const MAX_NODES_EACH_WAY = 129;
/** The fit counts only if it leaves less than this share of Δ*ψ unexplained, as root mean squares. */
const MAX_RESIDUAL = 0.03;

const chebyshev = (psiN: number): Float64Array =>
  tabulate(TERMS, (n) => Math.cos(n * Math.acos(2 * Math.min(Math.max(psiN, 0), 1) - 1)));

/** Lists −Δ*ψ at the nodes whose neighbours all lie inside the plasma. */
function sourceTerms({ grid, psi }: EvenMap, { psiAxis, psiBoundary, boundary }: PlasmaShape) {
  const [di, dj] = [grid.nr, grid.nz].map((count) => Math.ceil(count / MAX_NODES_EACH_WAY));
  const dr = di * grid.dr;
  const dz = dj * grid.dz;
  const level = (value: number): number => (value - psiAxis) / (psiBoundary - psiAxis);
  const terms: { r: number; psiN: number; source: number }[] = [];
  for (let i = di; i < grid.nr - di; i += di) {
    reportProgress();
    for (let j = dj; j < grid.nz - dj; j += dj) {
      const values = [0, -di * grid.nz, di * grid.nz, -dj, dj].map((k) => psi[i * grid.nz + j + k]);
      const r = grid.r[i];
      if (values.some((value) => level(value) >= 1) || !contains(boundary, r, grid.z[j])) continue;
      const [here, inner, outer, below, above] = values;
      const radial = (outer - 2 * here + inner) / dr ** 2 - (outer - inner) / (2 * dr * r);
      terms.push({ r, psiN: level(here), source: -radial - (above - 2 * here + below) / dz ** 2 });
    }
  }
  return terms;
}

/** Fits whichever of the two is not known. It returns undefined if the map does not settle them. */
export function fitSlopes(
  map: EvenMap,
  shape: PlasmaShape,
  known: Partial<Slopes>,
): Slopes | undefined {
  const levels = shape.surfaces.psiN;
  const names = ['pprime', 'ffprime'] as const;
  const unknown = names.filter((name) => !known[name]);
  const terms = sourceTerms(map, shape);
  if (terms.length < MIN_NODES) return undefined;
  const equations = terms.map(({ r, psiN, source }) => {
    const weights = { pprime: MU0 * r * r, ffprime: 1 };
    const given = names.map((name) =>
      known[name] ? weights[name] * interpolateLinear(levels, known[name], psiN) : 0,
    );
    const row = unknown.flatMap((name) => [...chebyshev(psiN)].map((term) => term * weights[name]));
    return { row: Float64Array.from(row), rest: source - given[0] - given[1] };
  });

  const size = TERMS * unknown.length;
  const normal = Array.from({ length: size }, () => new Float64Array(size));
  const moments = new Float64Array(size);
  for (const { row, rest } of equations) {
    normal.forEach((line, k) => addScaled(line, row[k], row));
    addScaled(moments, rest, row);
  }
  const series = solveDense(normal, moments);
  const residual = equations.reduce(
    (sum, { row, rest }) => sum + (rest - dot(row, series)) ** 2,
    0,
  );
  const whole = terms.reduce((sum, { source }) => sum + source ** 2, 0);
  if (!(residual < MAX_RESIDUAL ** 2 * whole)) return undefined;
  const [pprime, ffprime] = names.map((name) => {
    const first = TERMS * unknown.indexOf(name);
    return known[name] ?? levels.map((psiN) => dot(chebyshev(psiN), series.subarray(first)));
  });
  return { pprime, ffprime };
}
