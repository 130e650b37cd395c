import { addScaled, clamp, total } from '../../numerics/vectors.ts';
import type { Geometry } from '../geometry.ts';
import type { Heater, TransportSource } from './transportSource.ts';

/**
 * The power into each cell [W]. A heater's shape is integrated over each cell, so one that is
 * narrower than a cell loses nothing.
 */
export function heaterPower(
  { cellFaces, volume }: Geometry,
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

export const auxiliaryHeating: TransportSource<'aux'> = {
  name: 'aux',
  kind: 'gain',
  title: 'Auxiliary heating power',
  description: 'Power of the heaters',
  terms(geometry, _kinetics, { heaters }) {
    const powerInto = (wanted: Heater['species']): Float64Array =>
      heaterPower(
        geometry,
        heaters.filter(({ species }) => species === wanted),
      );
    return { electronHeating: powerInto('electrons'), ionHeating: powerInto('ions') };
  },
};
