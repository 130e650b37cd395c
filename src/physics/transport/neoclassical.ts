import { ELEMENTARY_CHARGE, TWO_PI } from '../constants.ts';
import { coulombLogarithm, spitzerResistivity } from './collisions.ts';
import type { Geometry } from './geometry.ts';
import { fluxSlope, ionDensity, type Kinetics, thermalPressure } from './profiles.ts';

// The fits of Sauter, Angioni and Lin-Liu, Phys. Plasmas 6, 2834 (1999), and its erratum (2002).

export interface OhmsLaw {
  /** The parallel resistivity on the nodes [Ω m]. */
  resistivity: Float64Array;
  /** The bootstrap current through each cell, ⟨J_bs·B⟩ ΔV/(2πF) [A]. */
  bootstrap: Float64Array;
}

/**
 * The fraction of trapped particles (Sauter, Fusion Eng. Des. 112, 633, 2016), without
 * triangularity.
 */
function trappedFraction(epsilon: number): number {
  const effective = 0.67 * epsilon;
  return (
    1 -
    (Math.sqrt((1 - epsilon) / (1 + epsilon)) * (1 - effective)) / (1 + 2 * Math.sqrt(effective))
  );
}

function conductivityRatio(ft: number, nu: number, z: number): number {
  const x = ft / (1 + (0.55 - 0.1 * ft) * Math.sqrt(nu) + (0.45 * (1 - ft) * nu) / z ** 1.5);
  return 1 - (1 + 0.36 / z) * x + (0.59 / z) * x ** 2 - (0.23 / z) * x ** 3;
}

/**
 * The bootstrap coefficients L₃₁, L₃₂ and L₃₄, from the trapped fraction, the electron
 * collisionality and Zeff.
 */
export function bootstrapCoefficients(ft: number, nu: number, z: number): [number, number, number] {
  const root = Math.sqrt(nu);
  const f31 = (x: number): number =>
    x + (1.4 * x - 1.9 * x ** 2 + 0.3 * x ** 3 + 0.2 * x ** 4) / (z + 1);
  const l31 = f31(ft / (1 + (1 - 0.1 * ft) * root + (0.5 * (1 - ft) * nu) / z));
  const l34 = f31(ft / (1 + (1 - 0.1 * ft) * root + (0.5 * (1 - 0.5 * ft) * nu) / z));
  const x = ft / (1 + 0.26 * (1 - ft) * root + (0.18 * (1 - 0.37 * ft) * nu) / Math.sqrt(z));
  const y = ft / (1 + (1 + 0.6 * ft) * root + 0.85 * (1 - 0.37 * ft) * nu * (1 + z));
  const electronElectron =
    ((0.05 + 0.62 * z) / (z * (1 + 0.44 * z))) * (x - x ** 4) +
    (x ** 2 - x ** 4 - 1.2 * (x ** 3 - x ** 4)) / (1 + 0.22 * z) +
    (1.2 * x ** 4) / (1 + 0.5 * z);
  const electronIon =
    (-(0.56 + 1.93 * z) / (z * (1 + 0.44 * z))) * (y - y ** 4) +
    (4.95 * (y ** 2 - y ** 4 - 0.55 * (y ** 3 - y ** 4))) / (1 + 2.48 * z) -
    (1.2 * y ** 4) / (1 + 0.5 * z);
  return [l31, electronElectron + electronIon, l34];
}

/** The ion-flow coefficient α, from the trapped fraction and the ion collisionality. */
function ionFlowCoefficient(ft: number, nu: number): number {
  const banana = (-1.17 * (1 - ft)) / (1 - 0.22 * ft - 0.19 * ft ** 2);
  const root = Math.sqrt(nu);
  const collisional = nu ** 2 * ft ** 6;
  return (
    ((banana + 0.25 * (1 - ft ** 2) * root) / (1 + 0.5 * root) + 0.315 * collisional) /
    (1 + 0.15 * collisional)
  );
}

/**
 * The resistivity and the bootstrap current, ⟨J_bs·B⟩ = F (L₃₁ p′ + L₃₂ nₑ Tₑ′ + L₃₄ α nᵢ Tᵢ′),
 * where a prime is d/dψ.
 */
export function neoclassicalOhmsLaw(geometry: Geometry, kinetics: Kinetics): OhmsLaw {
  const { q, epsilon, volume, majorRadius, span } = geometry;
  const { te, ti, ne, zeff } = kinetics;
  const ni = ionDensity(kinetics);
  const [pSlope, teSlope, tiSlope] = [thermalPressure(kinetics), te, ti].map((values) =>
    fluxSlope(geometry, values),
  );
  const resistivity = new Float64Array(te.length);
  const bootstrap = new Float64Array(te.length);
  for (let k = 0; k < te.length; k++) {
    // The axis cell's mean radius is a third of the first node's.
    const aspect = k === 0 ? epsilon[1] / 3 : epsilon[k];
    const ft = trappedFraction(aspect);
    const orbit = (q[k] * majorRadius) / aspect ** 1.5;
    const nuE = (6.921e-18 * orbit * ne[k] * zeff[k] * coulombLogarithm(ne[k], te[k])) / te[k] ** 2;
    const ionLogarithm = Math.max(30 - Math.log(Math.sqrt(ni[k]) / ti[k] ** 1.5), 5);
    const nuI = (4.9e-18 * orbit * ne[k] * zeff[k] * ionLogarithm) / ti[k] ** 2;
    resistivity[k] =
      spitzerResistivity(ne[k], te[k], zeff[k]) / conductivityRatio(ft, nuE, zeff[k]);
    const [l31, l32, l34] = bootstrapCoefficients(ft, nuE, zeff[k]);
    const thermal =
      l32 * ne[k] * teSlope[k] + l34 * ionFlowCoefficient(ft, nuI) * ni[k] * tiSlope[k];
    bootstrap[k] = (-(l31 * pSlope[k] + ELEMENTARY_CHARGE * thermal) * volume[k]) / (TWO_PI * span);
  }
  return { resistivity, bootstrap };
}
