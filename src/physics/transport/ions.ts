import { zeros } from '../numerics/zeros.ts';
import { type Impurity, IMPURITIES, meanCharge } from './impurities.ts';

/** The masses of the main ions in atomic units. */
export const FUEL_MASSES = { H: 1.0078, D: 2.0141, T: 3.016 };

/** The kinds of ion in a plasma. Its Zeff then says how much of it is impurity. */
export interface Composition {
  /** The shares of the main ions, which sum to 1. */
  fuel: Record<keyof typeof FUEL_MASSES, number>;
  /** The shares of the impurity ions, which sum to 1. */
  impurities: readonly { name: Impurity; share: number }[];
  /** A charge of all impurity ions, in place of their mean charges at the local temperature. */
  fixedCharge?: number;
  /** Whether the impurities radiate at their coronal rates, or by bremsstrahlung alone. */
  radiates: boolean;
  /** The ions that the ion energy equation and the bootstrap current count. */
  fluid: 'all' | 'main';
}

export const DEUTERIUM_WITH_CARBON: Composition = {
  fuel: { H: 0, D: 1, T: 0 },
  impurities: [{ name: 'C', share: 1 }],
  fixedCharge: 6,
  radiates: false,
  fluid: 'all',
};

/** The mean mass of the main ions in atomic units. */
export const fuelMass = ({ fuel }: Composition): number =>
  fuel.H * FUEL_MASSES.H + fuel.D * FUEL_MASSES.D + fuel.T * FUEL_MASSES.T;

export const impurityMass = ({ impurities }: Composition): number =>
  impurities.reduce((sum, { name, share }) => sum + share * IMPURITIES[name].mass, 0);

/** The ions on each node. Densities are in m⁻³. */
export interface Ions {
  composition: Composition;
  main: Float64Array;
  impurity: Float64Array;
  /** The density of the ions that `Composition.fluid` counts. */
  fluid: Float64Array;
  /** ⟨Z²⟩/⟨Z⟩ of the impurities, which is the charge of the one impurity that would act as they do. */
  charge: Float64Array;
}

/** The moments ⟨Z⟩ and ⟨Z²⟩ of the impurities' charge, at each electron temperature [eV]. */
function chargeMoments({ impurities, fixedCharge }: Composition, te: Float64Array) {
  const mean = zeros(te.length);
  const square = zeros(te.length);
  for (const { name, share } of impurities) {
    for (let k = 0; k < te.length; k++) {
      const charge = fixedCharge ?? meanCharge(name, te[k]);
      mean[k] += share * charge;
      square[k] += share * charge * charge;
    }
  }
  return { mean, square };
}

/**
 * The ions that make the plasma neutral and give it its Zeff: nᵢ = nₑ (Z − Zeff)/(Z − 1), with
 * Z = ⟨Z²⟩/⟨Z⟩. A Zeff above Z leaves no main ions.
 */
export function ionsOf(
  composition: Composition,
  { te, ne, zeff }: Record<'te' | 'ne' | 'zeff', Float64Array>,
): Ions {
  const { mean, square } = chargeMoments(composition, te);
  const main = zeros(te.length);
  const impurity = zeros(te.length);
  const all = zeros(te.length);
  const charge = zeros(te.length);
  for (let k = 0; k < te.length; k++) {
    charge[k] = square[k] / mean[k];
    main[k] = (ne[k] * Math.max(charge[k] - zeff[k], 0)) / (charge[k] - 1);
    impurity[k] = (ne[k] - main[k]) / mean[k];
    all[k] = main[k] + impurity[k];
  }
  return { composition, main, impurity, fluid: composition.fluid === 'all' ? all : main, charge };
}

/** Zeff for a density of impurity ions [m⁻³]. It is at most that of a plasma of impurities alone. */
export function effectiveCharge(
  composition: Composition,
  { te, ne, nz }: Record<'te' | 'ne' | 'nz', Float64Array>,
): Float64Array {
  const { mean, square } = chargeMoments(composition, te);
  return nz.map((density, k) =>
    Math.min(1 + ((square[k] - mean[k]) * density) / ne[k], square[k] / mean[k]),
  );
}
