import { ELEMENTARY_CHARGE } from '../constants.ts';
import { zeros } from '../numerics/zeros.ts';
import { coulombLogarithm, spitzerResistivity } from './collisions.ts';
import type { SampledProfiles } from './faceProfiles.ts';
import { cellMeans, cellTotals } from './radialGrid.ts';
import type { TransportGeometry } from './transportGeometry.ts';

// The fits of Sauter, Angioni and Lin-Liu, Phys. Plasmas 6, 2834 (1999), and its erratum (2002).

export interface Neoclassical {
  /** The parallel conductivity of each cell [S/m]. */
  conductivity: Float64Array;
  /** The bootstrap current through each cell, ⟨J_bs·B⟩ ΔV/(2πF) [A]. */
  bootstrap: Float64Array;
}

/** The fraction of trapped particles (Sauter, Fusion Eng. Des. 112, 633, 2016). */
function trappedFraction(epsilon: number, delta: number): number {
  const effective = 0.67 * Math.max(1 - 1.4 * delta * Math.abs(delta), 0) * epsilon;
  return (
    1 -
    (Math.sqrt((1 - epsilon) / (1 + epsilon)) * (1 - effective)) / (1 + 2 * Math.sqrt(effective))
  );
}

function conductivityRatio(ft: number, nu: number, z: number): number {
  const x =
    ft / (1 + (0.55 - 0.1 * ft) * Math.sqrt(nu) + (0.45 * (1 - ft) * nu) / (z * Math.sqrt(z)));
  return 1 - x * (1 + (0.36 - x * (0.59 - 0.23 * x)) / z);
}

const f31 = (x: number, z: number): number =>
  x + (x * (1.4 + x * (-1.9 + x * (0.3 + 0.2 * x)))) / (z + 1);

/**
 * The bootstrap coefficients L₃₁, L₃₂ and L₃₄, from the trapped fraction, the electron
 * collisionality and Zeff.
 */
export function bootstrapCoefficients(
  ft: number,
  nu: number,
  z: number,
): Record<'l31' | 'l32' | 'l34', number> {
  const root = Math.sqrt(nu);
  const x = ft / (1 + 0.26 * (1 - ft) * root + (0.18 * (1 - 0.37 * ft) * nu) / Math.sqrt(z));
  const y = ft / (1 + (1 + 0.6 * ft) * root + 0.85 * (1 - 0.37 * ft) * nu * (1 + z));
  const x4 = x * x * x * x;
  const y4 = y * y * y * y;
  const electronElectron =
    ((0.05 + 0.62 * z) / (z * (1 + 0.44 * z))) * (x - x4) +
    (x * x * (1 - 1.2 * x) + 0.2 * x4) / (1 + 0.22 * z) +
    (1.2 * x4) / (1 + 0.5 * z);
  const electronIon =
    (-(0.56 + 1.93 * z) / (z * (1 + 0.44 * z))) * (y - y4) +
    (4.95 * (y * y * (1 - 0.55 * y) - 0.45 * y4)) / (1 + 2.48 * z) -
    (1.2 * y4) / (1 + 0.5 * z);
  return {
    l31: f31(ft / (1 + (1 - 0.1 * ft) * root + (0.5 * (1 - ft) * nu) / z), z),
    l32: electronElectron + electronIon,
    l34: f31(ft / (1 + (1 - 0.1 * ft) * root + (0.5 * (1 - 0.5 * ft) * nu) / z), z),
  };
}

/** The ion-flow coefficient α, from the trapped fraction and the ion collisionality. */
function ionFlowCoefficient(ft: number, nu: number): number {
  const square = ft * ft;
  const banana = (-1.17 * (1 - ft)) / (1 - 0.22 * ft - 0.19 * square);
  const root = Math.sqrt(nu);
  const collisional = nu * nu * square * square * square;
  return (
    ((banana + 0.25 * (1 - square) * root) / (1 + 0.5 * root) + 0.315 * collisional) /
    (1 + 0.15 * collisional)
  );
}

/**
 * The conductivity and the bootstrap current, ⟨J_bs·B⟩ = F (L₃₁ p′ + L₃₂ nₑ Tₑ′ + L₃₄ α nᵢ Tᵢ′),
 * where a prime is d/dψ. Both are found on the faces, where the gradients are.
 */
export function neoclassical(
  { faces: { epsilon, triangularity }, volume, majorRadius }: TransportGeometry,
  { faces, ions }: SampledProfiles,
): Neoclassical {
  const { te, ti, ne, ni, zeff, q, teSlope, tiSlope, neSlope, niSlope, fluxSlope } = faces;
  const isMainAlone = ions.composition.fluid === 'main';
  const conductivity = zeros(te.length);
  const bootstrap = zeros(te.length);
  // No particle is trapped on the axis.
  conductivity[0] = 1 / spitzerResistivity(ne[0], te[0], zeff[0]);
  for (let k = 1; k < te.length; k++) {
    const z = zeff[k];
    const ft = trappedFraction(epsilon[k], triangularity[k]);
    const orbit = (q[k] * majorRadius) / (epsilon[k] * Math.sqrt(epsilon[k]));
    const nuE = (6.921e-18 * orbit * ne[k] * z * coulombLogarithm(ne[k], te[k])) / (te[k] * te[k]);
    const ionLogarithm = Math.max(30 - Math.log(Math.sqrt(ni[k] / ti[k]) / ti[k]), 5);
    // The main ions collide with all ions, unless they stand for them as one species of charge Zeff.
    const scatterers = isMainAlone ? ni[k] * z * z * z * z : ne[k] * z;
    const nuI = (4.9e-18 * orbit * scatterers * ionLogarithm) / (ti[k] * ti[k]);
    conductivity[k] = conductivityRatio(ft, nuE, z) / spitzerResistivity(ne[k], te[k], z);
    const { l31, l32, l34 } = bootstrapCoefficients(ft, nuE, z);
    const drive =
      l31 * (te[k] * neSlope[k] + ti[k] * niSlope[k]) +
      (l31 + l32) * ne[k] * teSlope[k] +
      (l31 + l34 * ionFlowCoefficient(ft, nuI)) * ni[k] * tiSlope[k];
    bootstrap[k] = (-ELEMENTARY_CHARGE * drive) / fluxSlope[k];
  }
  return { conductivity: cellMeans(conductivity), bootstrap: cellTotals(volume, bootstrap) };
}
