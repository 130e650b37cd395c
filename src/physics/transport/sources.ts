import { DEUTERON_MASS, ELEMENTARY_CHARGE } from '../constants.ts';
import { addScaled, clamp, total } from '../numerics/vectors.ts';
import type { Geometry } from './geometry.ts';
import type { Kinetics } from './profiles.ts';

/**
 * The power [W] into each cell from heaters given as [MW, peak ρ, half-width, degree]. The shape
 * 1 − |x|^degree is integrated over each cell, so a heater narrower than a cell loses nothing.
 */
export function heaterPower(
  { walls, volume }: Geometry,
  heaters: readonly number[][],
): Float64Array {
  const power = new Float64Array(volume.length);
  for (const [megawatts, peak, halfWidth, degree] of heaters) {
    if (megawatts === 0) continue;
    const primitive = (rho: number): number => {
      const x = clamp((rho - peak) / halfWidth, -1, 1);
      return x * (1 - Math.abs(x) ** degree / (degree + 1));
    };
    const share = volume.map(
      (cell, k) =>
        (cell * (primitive(walls[k + 1]) - primitive(walls[k]))) / (walls[k + 1] - walls[k]),
    );
    addScaled(power, (1e6 * megawatts) / total(share), share);
  }
  return power;
}

/** Events per second in each cell. */
export interface NeutralReactions {
  ionisations: Float64Array;
  chargeExchanges: Float64Array;
}

/** What an ionisation costs the electrons, with the line radiation that goes before it [eV]. */
export const IONISATION_COST = 30;

/** ⟨σv⟩ [m³/s] of hydrogen (Voronov, At. Data Nucl. Data Tables 65, 1, 1997). */
function ionisationRate(te: number): number {
  const u = 13.6 / te;
  return (2.91e-14 * u ** 0.39 * Math.exp(-u)) / (0.232 + u);
}

/** [m²], nearly constant below a few keV. */
const CHARGE_EXCHANGE_SECTION = 3e-19;

/**
 * Atoms enter at the boundary and diffuse inwards by charge exchange until they are ionised, so that
 * their density falls over λ = v/(nₑ √(⟨σv⟩ᵢ (⟨σv⟩ᵢ + ⟨σv⟩ₓ))), with v the ions' thermal speed.
 *
 * @param edgeDensity [m⁻³]
 */
export function neutralReactions(
  { walls, volume, minorRadius }: Geometry,
  { te, ti, ne }: Kinetics,
  edgeDensity: number,
): NeutralReactions {
  const ionisations = new Float64Array(volume.length);
  const chargeExchanges = new Float64Array(volume.length);
  let entering = edgeDensity;
  for (let k = volume.length - 1; k >= 0 && entering > 0; k--) {
    const speed = Math.sqrt((ELEMENTARY_CHARGE * ti[k]) / DEUTERON_MASS);
    const ionisation = ionisationRate(te[k]);
    const exchange = 2 * speed * CHARGE_EXCHANGE_SECTION;
    const depth =
      (minorRadius *
        (walls[k + 1] - walls[k]) *
        ne[k] *
        Math.sqrt(ionisation * (ionisation + exchange))) /
      speed;
    const pairs = (volume[k] * ne[k] * entering * -Math.expm1(-depth)) / depth;
    ionisations[k] = pairs * ionisation;
    chargeExchanges[k] = pairs * exchange;
    entering *= Math.exp(-depth);
  }
  return { ionisations, chargeExchanges };
}
