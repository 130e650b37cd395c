import { ATOMIC_MASS, ELEMENTARY_CHARGE } from '../../constants.ts';
import { zeros } from '../../numerics/zeros.ts';
import { fuelMass } from '../ions.ts';
import type { Kinetics } from '../profiles.ts';
import type { TransportGeometry } from '../transportGeometry.ts';
import type { TransportSource } from './transportSource.ts';

/** The number of reactions per second in each cell. */
interface NeutralReactions {
  ionisations: Float64Array;
  chargeExchanges: Float64Array;
}

/** What an ionisation costs the electrons, with the line radiation that goes before it [eV]. */
const IONISATION_COST = 30;

/**
 * The ionisation rate ⟨σv⟩ of hydrogen [m³/s] (Voronov, At. Data Nucl. Data Tables 65, 1, 1997).
 */
function ionisationRate(te: number): number {
  const u = 13.6 / te;
  return (2.91e-14 * u ** 0.39 * Math.exp(-u)) / (0.232 + u);
}

/** The cross-section of charge exchange [m²], which is nearly constant below a few keV. */
const CHARGE_EXCHANGE_SECTION = 3e-19;

/**
 * Atoms enter at the boundary and diffuse inwards by charge exchange until they are ionised, so that
 * their density falls over λ = v/(nₑ √(⟨σv⟩ᵢ (⟨σv⟩ᵢ + ⟨σv⟩ₓ))), with v the ions' thermal speed.
 *
 * @param edgeDensity [m⁻³]
 */
function neutralReactions(
  { cellFaces, volume, minorRadius }: TransportGeometry,
  { te, ti, ne, ions }: Kinetics,
  edgeDensity: number,
): NeutralReactions {
  const ionisations = zeros(volume.length);
  const chargeExchanges = zeros(volume.length);
  const mass = fuelMass(ions.composition) * ATOMIC_MASS;
  let entering = edgeDensity;
  for (let k = volume.length - 1; k >= 0 && entering > 0; k--) {
    const speed = Math.sqrt((ELEMENTARY_CHARGE * ti[k]) / mass);
    const ionisation = ionisationRate(te[k]);
    const exchange = 2 * speed * CHARGE_EXCHANGE_SECTION;
    const depth =
      (minorRadius *
        (cellFaces[k + 1] - cellFaces[k]) *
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

export const neutrals: TransportSource<'neutrals'> = {
  name: 'neutrals',
  kind: 'loss',
  title: 'Power lost to neutrals',
  description: 'Power lost to ionisation and charge exchange',
  terms(geometry, kinetics, { neutralDensity }) {
    if (neutralDensity === 0) return {};
    const { ionisations, chargeExchanges } = neutralReactions(geometry, kinetics, neutralDensity);
    return {
      particles: ionisations,
      electronCooling: ionisations.map(
        (rate, k) => (ELEMENTARY_CHARGE * IONISATION_COST * rate) / kinetics.te[k],
      ),
      // A hot ion leaves as an atom. Only a share does, since most of those are ionised again.
      ionCooling: chargeExchanges.map(
        (rate, k) => 1.5 * ELEMENTARY_CHARGE * Math.min(rate, ionisations[k]),
      ),
    };
  },
};
