import { zeros } from '../../numerics/zeros.ts';
import { coolingRate } from '../impurities.ts';
import { electronCooling, type TransportSource } from './transportSource.ts';

/** The impurities radiate P = nₑ Σ n_z L_z(Tₑ) [W/m³], in coronal equilibrium. */
export const impurityRadiation: TransportSource<'impurity'> = {
  name: 'impurity',
  kind: 'radiation',
  title: 'Impurity radiation',
  description: 'Line, recombination and bremsstrahlung power of the impurities',
  terms({ volume }, { te, ne, ions: { composition, impurity } }) {
    if (!composition.radiates) return {};
    const power = zeros(volume.length);
    for (const { name, share } of composition.impurities) {
      for (let k = 0; k < power.length; k++)
        power[k] += volume[k] * ne[k] * share * impurity[k] * coolingRate(name, te[k]);
    }
    return electronCooling(power, te);
  },
};
