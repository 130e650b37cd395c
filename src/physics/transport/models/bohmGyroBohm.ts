import { DEUTERON_MASS, ELEMENTARY_CHARGE } from '../../constants.ts';
import { clamp } from '../../numerics/vectors.ts';
import type { Geometry } from '../geometry.ts';
import type { Kinetics } from '../profiles.ts';
import type { Diffusivities } from './transportModel.ts';

/** The floor stands for neoclassical transport where the gradients vanish. */
const MIN_DIFFUSIVITY = 0.1;
const MAX_DIFFUSIVITY = 100;

/**
 * The mixed Bohm/gyro-Bohm model (Erba et al., Nucl. Fusion 38, 1013, 1998). Its non-local factor,
 * Tₑ(0.8)/Tₑ(1) − 1, is held at about 3, as it would otherwise hang on the input's boundary value:
 *
 *   χ_B = (Tₑ/B) q² a|∇pₑ|/pₑ,  χ_gB = (Tₑ/B) ρ* a|∇Tₑ|/Tₑ
 *   χₑ = 2.5·10⁻⁴ χ_B + 0.035 χ_gB,  χᵢ = 5·10⁻⁴ χ_B + 0.0175 χ_gB
 *
 * and D = χₑχᵢ/(χₑ + χᵢ), weighted from 1 on the axis to 0.3 at the boundary.
 */
export function bohmGyroBohm(
  { rho, q, q95, field, minorRadius }: Geometry,
  { te, ne }: Kinetics,
): Diffusivities {
  const electronHeat = new Float64Array(rho.length - 1);
  const ionHeat = new Float64Array(rho.length - 1);
  const particles = new Float64Array(rho.length - 1);
  for (let k = 0; k < rho.length - 1; k++) {
    const steepness = (inner: number, outer: number): number =>
      (2 * Math.abs(inner - outer)) / ((inner + outer) * (rho[k + 1] - rho[k]));
    const temperature = (te[k] + te[k + 1]) / 2;
    // The model was fitted inside the region where q diverges towards a separatrix.
    const safety = Math.min((q[k] + q[k + 1]) / 2, Math.max(q95, q[0]));
    const gyroradius = Math.sqrt((DEUTERON_MASS * temperature) / ELEMENTARY_CHARGE) / field;
    const bohm =
      (temperature / field) * safety ** 2 * steepness(ne[k] * te[k], ne[k + 1] * te[k + 1]);
    const gyroBohm =
      (temperature / field) * (gyroradius / minorRadius) * steepness(te[k], te[k + 1]);
    const electrons = clamp(2.5e-4 * bohm + 0.035 * gyroBohm, MIN_DIFFUSIVITY, MAX_DIFFUSIVITY);
    const ions = clamp(5e-4 * bohm + 0.0175 * gyroBohm, MIN_DIFFUSIVITY, MAX_DIFFUSIVITY);
    electronHeat[k] = electrons;
    ionHeat[k] = ions;
    particles[k] = ((1 - 0.35 * (rho[k] + rho[k + 1])) * electrons * ions) / (electrons + ions);
  }
  return { electronHeat, ionHeat, particles };
}
