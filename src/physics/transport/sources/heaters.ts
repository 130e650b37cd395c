import { ELEMENTARY_CHARGE, EPSILON0 } from '../../constants.ts';
import { addScaled, clamp, total } from '../../numerics/vectors.ts';
import { zeros } from '../../numerics/zeros.ts';
import type { Kinetics } from '../profiles.ts';
import type { TransportGeometry } from '../transportGeometry.ts';
import type { Heater, TransportSource } from './transportSource.ts';

/**
 * The power into each cell [W]. A heater's shape is integrated over each cell, so one that is
 * narrower than a cell loses nothing.
 */
export function heaterPower(
  { cellFaces, volume }: TransportGeometry,
  heaters: readonly Omit<Heater, 'species'>[],
): Float64Array {
  const deposited = zeros(volume.length);
  for (const { power, peak, halfWidth, degree } of heaters) {
    if (power === 0) continue;
    const share = zeros(volume.length);
    let inner = 0;
    for (let k = 0; k <= volume.length; k++) {
      const x = clamp((cellFaces[k] - peak) / halfWidth, -1, 1);
      const primitive = x * (1 - Math.abs(x) ** degree / (degree + 1));
      if (k > 0)
        share[k - 1] = (volume[k - 1] * (primitive - inner)) / (cellFaces[k] - cellFaces[k - 1]);
      inner = primitive;
    }
    addScaled(deposited, power / total(share), share);
  }
  return deposited;
}

/**
 * The current [A] that the power into each cell [W] drives, I = ζ ε₀² Tₑ P/(e² nₑ R) with Tₑ in eV.
 * The efficiency ζ is that of Lin-Liu, Chan and Prater, Phys. Plasmas 10, 4064 (2003).
 */
export function drivenCurrent(
  { majorRadius }: TransportGeometry,
  { te, ne }: Pick<Kinetics, 'te' | 'ne'>,
  power: Float64Array,
  efficiency: number,
): Float64Array {
  const factor = (efficiency * (EPSILON0 / ELEMENTARY_CHARGE) ** 2) / majorRadius;
  const current = zeros(power.length);
  for (let k = 0; k < power.length; k++) current[k] = (factor * te[k] * power[k]) / ne[k];
  return current;
}

export const auxiliaryHeating: TransportSource<'aux'> = {
  name: 'aux',
  kind: 'gain',
  title: 'Auxiliary heating power',
  description: 'Power of the heaters',
  terms(geometry, profiles, { heaters }) {
    const { length } = geometry.volume;
    const heating = { electrons: zeros(length), ions: zeros(length) };
    const current = zeros(length);
    for (const heater of heaters) {
      const power = heaterPower(geometry, [heater]);
      addScaled(heating[heater.species], 1, power);
      if (heater.efficiency)
        addScaled(current, 1, drivenCurrent(geometry, profiles, power, heater.efficiency));
    }
    return { electronHeating: heating.electrons, ionHeating: heating.ions, current };
  },
};
