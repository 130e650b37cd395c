import { ELEMENTARY_CHARGE, EPSILON0 } from '../../constants.ts';
import { addScaled, clamp, total } from '../../numerics/vectors.ts';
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
  const deposited = new Float64Array(volume.length);
  for (const { power, peak, halfWidth, degree } of heaters) {
    if (power === 0) continue;
    const primitive = (rho: number): number => {
      const x = clamp((rho - peak) / halfWidth, -1, 1);
      return x * (1 - Math.abs(x) ** degree / (degree + 1));
    };
    const share = volume.map(
      (cell, k) =>
        (cell * (primitive(cellFaces[k + 1]) - primitive(cellFaces[k]))) /
        (cellFaces[k + 1] - cellFaces[k]),
    );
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
  const current = new Float64Array(power.length);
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
    const heating = { electrons: new Float64Array(length), ions: new Float64Array(length) };
    const current = new Float64Array(length);
    for (const heater of heaters) {
      const power = heaterPower(geometry, [heater]);
      addScaled(heating[heater.species], 1, power);
      if (heater.efficiency)
        addScaled(current, 1, drivenCurrent(geometry, profiles, power, heater.efficiency));
    }
    return { electronHeating: heating.electrons, ionHeating: heating.ions, current };
  },
};
