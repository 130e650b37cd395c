import type { TransportSource } from './transportSource.ts';

/**
 * The power density of bremsstrahlung, P = 1.69·10⁻³⁸ Zeff nₑ² √Tₑ [W/m³], with nₑ in m⁻³ and Tₑ in
 * eV.
 */
const powerDensity = (ne: number, te: number, zeff: number): number =>
  1.69e-38 * zeff * ne * ne * Math.sqrt(te);

export const bremsstrahlung: TransportSource<'rad'> = {
  name: 'rad',
  kind: 'loss',
  title: 'Radiated power',
  description: 'Bremsstrahlung power',
  terms: ({ volume }, { ne, te, zeff }) => ({
    electronCooling: volume.map((cell, k) => (cell * powerDensity(ne[k], te[k], zeff[k])) / te[k]),
  }),
};
