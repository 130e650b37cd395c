import { evenShape } from '../../geometry/plasmaShape.ts';
import type { SimulationInput } from '../../model/simulation/schema.ts';
import type { TransportField } from '../../model/simulation/transportFields.ts';
import { dShape } from '../../physics/design/dShape.ts';
import type { Heater } from '../../physics/transport/sources/transportSource.ts';
import { type Recipe, RECIPES } from './recipes.ts';

/** The flat top of a published H-mode discharge. */
export interface HModeRecipe extends Omit<Recipe, 'shape'> {
  key: string;
  name: string;
  description: string;
  /** The volume average of the electron density [m⁻³]. */
  density: number;
  zeff: number;
  /** The starting temperatures on the axis, and that of the boundary [eV]. */
  temperatures: Record<'electrons' | 'ions' | 'edge', number>;
  /** These become `ech1` and `inj1`. */
  heaters: Record<Heater['species'], Omit<Heater, 'species'>>;
  fields: Pick<SimulationInput, TransportField>;
}

/** Each starts in H-mode, with a prescribed pedestal and its core scaled to H98. */
const H_MODE = { h_mode: 2, lh_time: 0, pedestal_mode: 1, transport_model: 3 } as const;

export const H_MODE_RECIPES: Record<string, HModeRecipe> = {
  iter: {
    key: 'baseline',
    name: 'Baseline',
    description:
      'The flat top of the inductive D-T scenario: 15 MA at 5.3 T in H-mode, with 50 MW of heating and transport scaled to H98 = 1.',
    target: {
      ...RECIPES.iter.target,
      pressureShare: 0.54,
      peaking: 0.8,
    },
    options: { ...RECIPES.iter.options, timeStep: 0.1 },
    density: 0.93e20,
    zeff: 1.7,
    temperatures: { electrons: 17e3, ions: 16e3, edge: 200 },
    heaters: {
      electrons: { power: 33e6, peak: 0.3, halfWidth: 0.4, degree: 2, efficiency: 0.2 },
      ions: { power: 17e6, peak: 0.2, halfWidth: 0.5, degree: 2 },
    },
    fields: {
      ...H_MODE,
      pedestal_te: 4500,
      tritium_fraction: 0.5,
      impurity_he: 0.66,
      impurity_be: 0.32,
      impurity_ar: 0.02,
      wall_reflection: 0.8,
      density_peaking: 0.2,
    },
  },
  sparc: {
    key: 'reference-discharge',
    name: 'Reference discharge',
    description:
      'The flat top of the primary reference discharge: 8.7 MA at 12.2 T in D-T and H-mode, with 11.1 MW of heating and transport scaled to H98 = 1.',
    target: {
      ...RECIPES.sparc.target,
      ...dShape(evenShape({ R: 1.85, Z: 0, a: 0.56 }, 1.97, 0.54, 'both')),
      ip: 8.7e6,
      pressureShare: 0.4,
      peaking: 0.9,
    },
    options: RECIPES.sparc.options,
    density: 3.1e20,
    zeff: 1.5,
    temperatures: { electrons: 15e3, ions: 14e3, edge: 200 },
    heaters: {
      electrons: { power: 2.6e6, peak: 0, halfWidth: 0.4, degree: 2 },
      ions: { power: 8.5e6, peak: 0, halfWidth: 0.4, degree: 2 },
    },
    fields: {
      ...H_MODE,
      pedestal_te: 4100,
      pedestal_rho: 0.95,
      tritium_fraction: 0.5,
      impurity_he: 0.89,
      impurity_ne: 0.11,
      impurity_w: 0.0003,
      wall_reflection: 0.8,
      density_peaking: 0.5,
    },
  },
  d3d2024: {
    key: 'h-mode',
    name: 'H-mode',
    description:
      'A beam-heated H-mode like the median of DIII-D in the ITPA database: 1.19 MA at 1.85 T, with 5.5 MW of heating and transport scaled to H98 = 1.06.',
    target: {
      ...RECIPES.d3d2024.target,
      ...dShape(evenShape({ R: 1.68, Z: -0.05, a: 0.61 }, 1.76, 0.5, 'lower')),
      ip: 1.19e6,
      toroidalField: 1.85,
      pressureShare: 0.62,
      peaking: 1.05,
    },
    options: { ...RECIPES.d3d2024.options, timeStep: 5e-3 },
    density: 4.8e19,
    zeff: 1.8,
    temperatures: { electrons: 2500, ions: 2800, edge: 80 },
    heaters: {
      electrons: { power: 1.8e6, peak: 0, halfWidth: 0.7, degree: 2 },
      ions: { power: 3.7e6, peak: 0, halfWidth: 0.7, degree: 2, efficiency: 0.2 },
    },
    fields: { ...H_MODE, h98_target: 1.06, pedestal_te: 800, impurity_c: 1, density_peaking: 0.5 },
  },
};
