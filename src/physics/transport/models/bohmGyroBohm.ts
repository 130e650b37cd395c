import { between } from '../../numerics/vectors.ts';
import { fuelMass } from '../ions.ts';
import { noDiffusivities, type TransportModel } from './transportModel.ts';

export interface BohmGyroBohm {
  electronBohm: number;
  electronGyroBohm: number;
  ionBohm: number;
  ionGyroBohm: number;
  /** The Bohm terms are multiplied by this in H-mode. */
  hModeFactor: number;
  /** D over χₑχᵢ/(χₑ + χᵢ), on the axis and on the boundary. It is linear in ρ between them. */
  particleWeight: { axis: number; edge: number };
  /** The pinch over D [1/m]. */
  pinchRatio: number;
  /**
   * With `minor`, gradients are taken over the minor radius a, and ℓ = a. With `local`, they are
   * taken over √(Φ/πB), and ℓ is the radius of the surface, as in TORAX.
   */
  length: 'minor' | 'local';
}

/**
 * The coefficients of Erba et al. Their non-local factor, Tₑ(0.8)/Tₑ(1) − 1, is held at about 3 in
 * the Bohm terms, as it would otherwise hang on the input's boundary value. On a pedestal it is held at 1.
 */
export const ERBA: BohmGyroBohm = {
  electronBohm: 2.5e-4,
  electronGyroBohm: 5e-6,
  ionBohm: 5e-4,
  ionGyroBohm: 2.5e-6,
  hModeFactor: 0.32,
  particleWeight: { axis: 1, edge: 0.3 },
  pinchRatio: 0,
  length: 'minor',
};

/**
 * The mixed Bohm/gyro-Bohm model (Erba et al., Nucl. Fusion 38, 1013, 1998). Each χ is a sum of two
 * terms with their coefficients, where Tₑ is in eV and A is the mass of the main ions:
 *
 *   χ_B = ℓ q² (|∇Tₑ| + Tₑ |∇nₑ|/nₑ)/B,    χ_gB = √(A Tₑ/2) |∇Tₑ|/B²
 */
export const bohmGyroBohm =
  (model: BohmGyroBohm): TransportModel =>
  (geometry, { faces: { te, ne, teSlope, neSlope, q }, ions }, isHMode) => {
    const { cellFaces, faces, field, minorRadius, toroidalFlux, q95 } = geometry;
    const isLocal = model.length === 'local';
    const scale = isLocal ? Math.sqrt(toroidalFlux / (Math.PI * field)) : minorRadius;
    const mass = fuelMass(ions.composition);
    const edgeFactor = isHMode ? model.hModeFactor : 1;
    const result = noDiffusivities(geometry);
    for (let k = 1; k < cellFaces.length; k++) {
      // The model was fitted inside the region where q diverges towards a separatrix.
      const safety = Math.min(q[k], Math.max(q95, q[0]));
      const gradient = Math.abs(teSlope[k]) / scale;
      const pressureGradient = gradient + (te[k] * Math.abs(neSlope[k])) / (ne[k] * scale);
      const length = isLocal ? faces.radius[k] : minorRadius;
      const bohm = (edgeFactor * length * safety * safety * pressureGradient) / field;
      const gyroBohm = (Math.sqrt((mass * te[k]) / 2) * gradient) / (field * field);
      const electrons = model.electronBohm * bohm + model.electronGyroBohm * gyroBohm;
      const ionHeat = model.ionBohm * bohm + model.ionGyroBohm * gyroBohm;
      const weight = between(model.particleWeight.axis, model.particleWeight.edge, cellFaces[k]);
      result.electronHeat[k] = electrons;
      result.ionHeat[k] = ionHeat;
      result.particles[k] = (weight * electrons * ionHeat) / (electrons + ionHeat || 1);
      result.pinch[k] = model.pinchRatio * result.particles[k];
      result.electronStiffness[k] = 1;
    }
    return result;
  };
