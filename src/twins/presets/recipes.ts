import { evenShape, type PlasmaShape } from '../../geometry/plasmaShape.ts';
import { dShape } from '../../physics/design/dShape.ts';
import type { DesignOptions } from '../../physics/design/startingDesign.ts';
import type { PlasmaTarget } from '../../physics/inverse/inverseSolver.ts';

export interface Recipe {
  shape: PlasmaShape;
  target: PlasmaTarget;
  options: DesignOptions;
  /** Whether the twin also gets a heated ramp, a voltage-controlled run and a vertical displacement. */
  hasVariants?: boolean;
}

type Plasma = Pick<
  PlasmaTarget,
  'ip' | 'toroidalField' | 'pressureShare' | 'peaking' | 'currentCost'
>;

const recipe = (
  shape: PlasmaShape,
  plasma: Plasma,
  options: DesignOptions = {},
  hasVariants = false,
): Recipe => ({
  shape,
  target: { ...dShape(shape), ...plasma },
  options,
  hasVariants,
});

/** The plasma that each twin's presets aim for, by the twin's key. */
export const RECIPES: Record<string, Recipe> = {
  d3d2024: recipe(
    evenShape({ R: 1.68, Z: -0.05, a: 0.59 }, 1.75, 0.5, 'lower'),
    { ip: 1.2e6, toroidalField: 2, currentCost: 0.03 },
    { heating: 2e6, controlCircuits: { r: [7, 16], z: [8, 17] } },
    true,
  ),
  isttok2024: recipe(
    evenShape({ R: 0.452, Z: 0, a: 0.077 }, 1, 0),
    { ip: 5e3, toroidalField: 0.5, pressureShare: 0.6 },
    { axisTemperatures: { electrons: 180, ions: 30 } },
  ),
  nsfntt2024: recipe(
    evenShape({ R: 1, Z: 0, a: 0.26 }, 1.8, -0.4, 'both'),
    { ip: 5e5, toroidalField: 3 },
    { heating: 1e6, idle: ['F12', 'F13'] },
  ),
  smart2024: recipe(evenShape({ R: 0.42, Z: 0, a: 0.25 }, 1.7, 0.25), {
    ip: 3e5,
    toroidalField: 1,
  }),
  maritime2024: recipe(
    evenShape({ R: 2.85, Z: 0, a: 0.86 }, 1.85, 0.55, 'both'),
    { ip: 8e6, toroidalField: 8.8, currentCost: 0.012 },
    { heating: 20e6, idle: ['VSU', 'VSL'] },
  ),
  sunist2: recipe(evenShape({ R: 0.5, Z: 0, a: 0.3 }, 1.7, 0.3), { ip: 2.5e5, toroidalField: 0.6 }),
  hbtep: recipe(
    evenShape({ R: 0.93, Z: 0, a: 0.14 }, 1, 0),
    { ip: 1.2e4, toroidalField: 0.34, pressureShare: 0.7 },
    { idle: ['SH'], axisTemperatures: { electrons: 220, ions: 80 } },
  ),
  dtt: recipe(
    evenShape({ R: 2.19, Z: -0.03, a: 0.66 }, 1.78, 0.4, 'lower'),
    { ip: 4e6, toroidalField: 5.85 },
    {
      heating: 10e6,
      idle: ['VSU', 'VSL', 'DIV1', 'DIV2', 'DIV3', 'DIV4'],
      controlCircuits: { r: [8, 9], z: [12, 13] },
    },
  ),
  pegasus: recipe(
    evenShape({ R: 0.44, Z: 0, a: 0.36 }, 1.8, 0.35),
    { ip: 2e5, toroidalField: 0.3 },
    { idle: ['C17'] },
  ),
  hl3: recipe(
    evenShape({ R: 1.78, Z: -0.03, a: 0.62 }, 1.8, 0.4, 'lower'),
    { ip: 1.5e6, toroidalField: 2.2 },
    { heating: 3e6 },
  ),
  mastu: recipe(
    evenShape({ R: 0.86, Z: 0, a: 0.53 }, 2.1, 0.5, 'both'),
    { ip: 6e5, toroidalField: 0.55, currentCost: 0.012 },
    { heating: 1e6, idle: ['P6'], timeStep: 1e-3 },
    true,
  ),
  iter: recipe(
    evenShape({ R: 6.2, Z: 0.3, a: 1.98 }, 1.85, 0.42, 'lower'),
    { ip: 15e6, toroidalField: 5.3, peaking: 1 },
    { heating: 33e6, idle: ['VS3'] },
    true,
  ),
  sparc: recipe(
    evenShape({ R: 1.845, Z: 0, a: 0.55 }, 2, 0.54, 'both'),
    { ip: 7.5e6, toroidalField: 12.2, currentCost: 0.012 },
    { heating: 11e6, idle: ['VS1'], timeStep: 0.02 },
  ),
  tcv: recipe(
    evenShape({ R: 0.865, Z: 0, a: 0.241 }, 1.5, 0.3),
    { ip: 2.8e5, toroidalField: 1.43 },
    { idle: ['G'], timeStep: 1e-3 },
  ),
};
