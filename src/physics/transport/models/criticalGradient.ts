import { ATOMIC_MASS, ELEMENTARY_CHARGE } from '../../constants.ts';
import { fuelMass } from '../ions.ts';
import { noDiffusivities, type TransportModel } from './transportModel.ts';

export interface CriticalGradient {
  stiffness: number;
  exponent: number;
  /** χᵢ over χₑ, and χᵢ over D. */
  ionOverElectron: number;
  ionOverParticles: number;
  /** R₀ times the pinch, over D. */
  pinchRatio: number;
}

/** These are the defaults of TORAX. */
export const GUO_ROMANELLI: CriticalGradient = {
  stiffness: 2,
  exponent: 2,
  ionOverElectron: 2,
  ionOverParticles: 5,
  pinchRatio: 0,
};

/**
 * Ion-temperature-gradient turbulence above the threshold of Guo and Romanelli (Phys. Fluids B 5,
 * 520, 1993). The shear s = ρ q′/q counts as zero where q < 1, as sawteeth would make it:
 *
 *   x = R/L_Ti − (4/3)(1 + Tᵢ/Tₑ)(1 + 2|s|/q),    χᵢ = stiffness · √mᵢ (e Tᵢ)^1.5/(e² B² R) · x^exponent
 */
export const criticalGradient =
  (model: CriticalGradient): TransportModel =>
  (geometry, { faces: { te, ti, tiSlope, q }, ions }) => {
    const { rho, cellFaces, radius, field, majorRadius } = geometry;
    const mass = fuelMass(ions.composition) * ATOMIC_MASS;
    const gyroBohm = Math.sqrt(mass / ELEMENTARY_CHARGE) / (field * field * majorRadius);
    const result = noDiffusivities(geometry);
    for (let k = 1; k < cellFaces.length; k++) {
      const inner = Math.min(k, rho.length - 1);
      const outer = Math.min(inner + 1, rho.length);
      const stretch = (radius[inner] - radius[inner - 1]) / (rho[inner] - rho[inner - 1]);
      const steepness = (-majorRadius * tiSlope[k]) / (stretch * ti[k]);
      const iotaSlope =
        (1 / q[outer] - 1 / q[inner - 1]) / (cellFaces[outer] - cellFaces[inner - 1]);
      const shear = q[k] < 1 ? 0 : Math.abs(cellFaces[k] * q[k] * iotaSlope);
      const excess = steepness - (4 / 3) * (1 + ti[k] / te[k]) * (1 + (2 * shear) / q[k]);
      if (excess <= 0) continue;
      const chi = model.stiffness * gyroBohm * ti[k] * Math.sqrt(ti[k]) * excess ** model.exponent;
      result.ionHeat[k] = chi;
      result.electronHeat[k] = chi / model.ionOverElectron;
      result.particles[k] = chi / model.ionOverParticles;
      result.pinch[k] = (model.pinchRatio * result.particles[k]) / majorRadius;
      result.ionStiffness[k] = (model.exponent * steepness) / excess;
    }
    return result;
  };
