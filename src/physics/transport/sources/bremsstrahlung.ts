import { zeros } from '../../numerics/zeros.ts';
import { cellTotals, onFaces } from '../radialGrid.ts';
import { electronCooling, type TransportSource } from './transportSource.ts';

/** The rest energy of an electron [eV]. */
const REST_ENERGY = 511e3;

/**
 * The power density of bremsstrahlung [W/m³], with nₑ in m⁻³ and Tₑ in eV. The relativistic factor
 * is that of Stott, Plasma Phys. Control. Fusion 47, 1305 (2005):
 *
 *   P = 1.69·10⁻³⁸ nₑ² √Tₑ (1 + 2Tₑ/mc²) [Z + 2Tₑ/(Tₑ + mc²)]
 *
 * @param charge Σ n Z²/nₑ over the ions that count
 */
export const bremsstrahlungDensity = (ne: number, te: number, charge: number): number =>
  1.69e-38 *
  ne *
  ne *
  Math.sqrt(te) *
  (1 + (2 * te) / REST_ENERGY) *
  (charge + (2 * te) / (te + REST_ENERGY));

export const bremsstrahlung: TransportSource<'brems'> = {
  name: 'brems',
  kind: 'radiation',
  title: 'Bremsstrahlung power',
  description: 'Bremsstrahlung, without that which p_impurity includes',
  terms(geometry, { te, ions, faces }) {
    // The coronal rates of the impurities include their bremsstrahlung.
    const main = ions.composition.radiates ? onFaces(geometry, ions.main) : undefined;
    const density = zeros(faces.te.length);
    for (let k = 0; k < density.length; k++) {
      const charge = main ? main[k] / faces.ne[k] : faces.zeff[k];
      density[k] = bremsstrahlungDensity(faces.ne[k], faces.te[k], charge);
    }
    return electronCooling(cellTotals(geometry.volume, density), te);
  },
};
