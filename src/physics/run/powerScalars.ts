import { total } from '../numerics/vectors.ts';
import { engineeringOf, tau98, thresholdPower } from '../transport/confinement/scalings.ts';
import { thermalEnergy } from '../transport/profiles.ts';
import { gainOf, lossOf } from '../transport/sources/combined.ts';
import { FUSION_OVER_ALPHA } from '../transport/sources/fusion.ts';
import { SOURCES } from '../transport/sources/registry.ts';
import { powerName, type SourcePower } from './outputs.ts';
import type { Plasma } from './plasma.ts';

type PowerScalar =
  | SourcePower
  | `p_${'ohmic' | 'rad' | 'loss' | 'fusion' | 'lh'}`
  | 'w_thermal'
  | 'tau_e'
  | 'q_fusion'
  | 'h98'
  | 'h_mode';

/** The outputs that say where a plasma's power comes from, where it goes, and how well it is confined. */
export function powerScalars({ geometry, profiles, balance }: Plasma): Record<PowerScalar, number> {
  const { sources, conducted } = balance;
  const powers = {} as Record<SourcePower, number>;
  let radiated = 0;
  for (const { name, kind } of SOURCES) {
    const gain = gainOf(sources.each[name]);
    const loss = lossOf(sources.each[name], profiles);
    powers[powerName(name)] = kind === 'gain' ? gain - loss : loss - gain;
    if (kind === 'radiation') radiated += loss - gain;
  }
  const energy = thermalEnergy(geometry, profiles);
  const plasma = engineeringOf(geometry, profiles);
  const ohmic = total(balance.ohmic.power);
  const supplied = powers.p_aux + ohmic;
  const fusion = FUSION_OVER_ALPHA * powers.p_alpha;
  // The scaling was fitted to the heating less dW/dt, which is all that the plasma loses.
  const lost = conducted + lossOf(sources, profiles);
  return {
    w_thermal: energy,
    tau_e: conducted > 0 ? energy / conducted : 0,
    p_ohmic: ohmic,
    p_rad: radiated,
    p_loss: conducted,
    p_fusion: fusion,
    q_fusion: supplied > 0 ? fusion / supplied : 0,
    p_lh: thresholdPower(plasma),
    h98: lost > 0 ? energy / (lost * tau98(plasma, lost)) : 0,
    h_mode: balance.regime.pedestal ? 1 : 0,
    ...powers,
  };
}
