import { scaled } from '../../../physics/numerics/vectors.ts';
import { IMPURITIES, meanCharge } from '../../../physics/transport/impurities.ts';
import { type Composition, FUEL_MASSES, type Ions } from '../../../physics/transport/ions.ts';

export interface IonSpecies {
  name: string;
  /** The mass in atomic units. */
  mass: number;
  /** The mean charge at an electron temperature [eV]. */
  charge: (te: number) => number;
  density: (ions: Ions) => Float64Array;
}

/** Each kind of ion that a run has, with the main ions first. */
export function speciesOf({ fuel, impurities, fixedCharge }: Composition): IonSpecies[] {
  const main = (['H', 'D', 'T'] as const)
    .filter((name) => fuel[name] > 0)
    .map((name): IonSpecies => ({
      name,
      mass: FUEL_MASSES[name],
      charge: () => 1,
      density: (ions) => scaled(ions.main, fuel[name]),
    }));
  const others = impurities.map(({ name, share }): IonSpecies => ({
    name,
    mass: IMPURITIES[name].mass,
    charge: (te) => fixedCharge ?? meanCharge(name, te),
    density: (ions) => scaled(ions.impurity, share),
  }));
  return [...main, ...others];
}
