/** Cyclotron radiation, from the fit of Albajar, Johner and Granata, Nucl. Fusion 41, 665 (2001). */
import { tabulate, total } from '../../numerics/vectors.ts';
import { zeros } from '../../numerics/zeros.ts';
import type { FaceProfiles } from '../faceProfiles.ts';
import type { TransportGeometry } from '../transportGeometry.ts';
import { electronCooling, type TransportSource } from './transportSource.ts';

/** The profiles are fitted on the faces inside this ρ, which leaves out a pedestal. */
const FIT_RADIUS = 0.9;
const BETAS = tabulate(32, (k) => 0.5 + (7.5 * k) / 31);

/** The logarithms ln(1 − ρ²), and ln(1 − ρ^β) for each β, on the faces of the fit. */
interface FitBases {
  parabola: Float64Array;
  byBeta: Float64Array[];
}

const basesByGrid = new WeakMap<Float64Array, FitBases>();

function basesOf(cellFaces: Float64Array): FitBases {
  const known = basesByGrid.get(cellFaces);
  if (known) return known;
  const radii = cellFaces.filter((rho) => rho < FIT_RADIUS);
  const basis = (beta: number): Float64Array => radii.map((rho) => Math.log1p(-(rho ** beta)));
  const bases = { parabola: basis(2), byBeta: Array.from(BETAS, basis) };
  basesByGrid.set(cellFaces, bases);
  return bases;
}

/** The least-squares slope of y against x, through the origin. */
function slopeOf(x: Float64Array, y: Float64Array): number {
  let product = 0;
  let square = 0;
  for (let k = 0; k < x.length; k++) {
    product += x[k] * y[k];
    square += x[k] * x[k];
  }
  return product / square;
}

/** The sum of the squared errors of exp(alpha · basis) against `shape`. It starts in the middle, where they are largest, and stops past `bound`. */
function misfit(basis: Float64Array, alpha: number, shape: Float64Array, bound: number): number {
  let sum = 0;
  for (let k = basis.length >> 1, left = basis.length; left > 0 && sum <= bound; left--) {
    const error = Math.exp(alpha * basis[k]) - shape[k];
    sum += error * error;
    k = k > 0 ? k - 1 : basis.length - 1;
  }
  return sum;
}

/**
 * The profile factor K, for n = n₀ (1 − ρ²)^αn and T − T(1) = (T₀ − T(1)) (1 − ρ^β)^αT. Hollow
 * profiles are kept within the range in which K is real.
 */
function profileFactor(cellFaces: Float64Array, { te, ne }: FaceProfiles): number {
  const { parabola, byBeta } = basesOf(cellFaces);
  const edge = te[te.length - 1];
  const shape = zeros(parabola.length);
  const logShape = zeros(parabola.length);
  const logDensity = zeros(parabola.length);
  for (let k = 0; k < shape.length; k++) {
    shape[k] = te[0] > edge ? Math.max((te[k] - edge) / (te[0] - edge), 1e-6) : 1;
    logShape[k] = Math.log(shape[k]);
    logDensity[k] = Math.log(ne[k] / ne[0]);
  }
  let best = 0;
  let least = Infinity;
  for (let k = 0; k < BETAS.length; k++) {
    const error = misfit(byBeta[k], slopeOf(byBeta[k], logShape), shape, least);
    if (error >= least) continue;
    least = error;
    best = k;
  }
  const beta = BETAS[best];
  const alphaT = Math.max(slopeOf(byBeta[best], logShape), 0);
  const alphaN = Math.max(slopeOf(parabola, logDensity), -1);
  return (
    (alphaN + 3.87 * alphaT + 1.46) ** -0.79 *
    (1.98 + alphaT) ** 1.36 *
    beta ** 2.14 *
    (beta ** 1.53 + 1.87 * alphaT - 0.16) ** -1.33
  );
}

/** The power that the whole plasma loses [W]. The fit takes T₀ in keV and n₀ in 10²⁰ m⁻³. */
function cyclotronPower(
  { cellFaces, elongation, majorRadius, minorRadius, field }: TransportGeometry,
  faces: FaceProfiles,
  reflection: number,
): number {
  const temperature = faces.te[0] / 1e3;
  const density = faces.ne[0] / 1e20;
  const opacity = (6.04e3 * minorRadius * density) / field;
  const aspectFactor = 0.93 * (1 + 0.85 * Math.exp((-0.82 * majorRadius) / minorRadius));
  return (
    3.84e-2 *
    Math.sqrt(1 - reflection) *
    majorRadius *
    minorRadius ** 1.38 *
    elongation[elongation.length - 1] ** 0.79 *
    field ** 2.62 *
    density ** 0.38 *
    temperature *
    (16 + temperature) ** 2.61 *
    (1 + (0.12 * temperature) / opacity ** 0.41) ** -1.51 *
    profileFactor(cellFaces, faces) *
    aspectFactor
  );
}

/** The total is spread in proportion to κ^0.79 F^2.62 nₑ^0.38 Tₑ^3.61. */
export const cyclotronRadiation: TransportSource<'cyclotron'> = {
  name: 'cyclotron',
  kind: 'radiation',
  title: 'Cyclotron radiation',
  description: 'Net electron cyclotron radiation',
  terms(geometry, { te, ne, faces }, { wallReflection }) {
    if (wallReflection === 1) return {};
    const { volume, elongation, f } = geometry;
    const power = zeros(volume.length);
    for (let k = 0; k < power.length; k++) {
      const logarithm =
        0.79 * Math.log(elongation[k]) +
        2.62 * Math.log(f[k]) +
        0.38 * Math.log(ne[k]) +
        3.61 * Math.log(te[k]);
      power[k] = volume[k] * Math.exp(logarithm);
    }
    const scale = cyclotronPower(geometry, faces, wallReflection) / total(power);
    for (let k = 0; k < power.length; k++) power[k] *= scale;
    return electronCooling(power, te);
  },
};
