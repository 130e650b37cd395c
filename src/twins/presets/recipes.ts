import type { PlasmaTarget } from '../../physics/inverse/inverseSolver.ts';
import type { PresetOptions } from './generatePreset.ts';
import { type ShapeParameters, targetShape } from './targetShape.ts';

export interface Recipe {
  target: PlasmaTarget;
  options: PresetOptions;
  /** Whether the twin also gets a heated ramp, a voltage-controlled run and a vertical displacement. */
  hasScenarios?: boolean;
}

type Plasma = Pick<PlasmaTarget, 'ip' | 'toroidalField' | 'pressureShare' | 'peaking'>;

const recipe = (
  shape: ShapeParameters,
  plasma: Plasma,
  options: PresetOptions = {},
  hasScenarios = false,
): Recipe => ({
  target: { ...targetShape(shape), ...plasma },
  options,
  hasScenarios,
});

/** The plasma that each twin's presets aim for, by the twin's key. */
export const RECIPES: Record<string, Recipe> = {
  d3d2024: recipe(
    { r: 1.68, z: -0.05, a: 0.59, kappa: 1.72, delta: 0.35, nulls: 'lower' },
    { ip: 1.2e6, toroidalField: 2 },
    { heating: 2, fields: { r_control_coils: [8, 17], z_control_coils: [9, 18] } },
    true,
  ),
  isttok2024: recipe(
    { r: 0.452, a: 0.077, kappa: 1, delta: 0 },
    { ip: 5e3, toroidalField: 0.5, pressureShare: 0.6 },
    { fields: { t_e_axis: 180, t_i_axis: 30 } },
  ),
  nsfntt2024: recipe(
    { r: 1, a: 0.26, kappa: 1.8, delta: -0.4, nulls: 'both' },
    { ip: 5e5, toroidalField: 3 },
    { heating: 1, idle: ['F12', 'F13'] },
  ),
  smart2024: recipe({ r: 0.42, a: 0.25, kappa: 1.7, delta: 0.25 }, { ip: 3e5, toroidalField: 1 }),
  maritime2024: recipe(
    { r: 2.85, a: 0.86, kappa: 1.85, delta: 0.55, nulls: 'both' },
    { ip: 8e6, toroidalField: 8.8 },
    { heating: 20, idle: ['VSU', 'VSL'] },
  ),
  sunist2: recipe({ r: 0.5, a: 0.3, kappa: 1.7, delta: 0.3 }, { ip: 2.5e5, toroidalField: 0.6 }),
  hbtep: recipe(
    { r: 0.93, a: 0.14, kappa: 1, delta: 0 },
    { ip: 1.2e4, toroidalField: 0.34, pressureShare: 0.7 },
    { idle: ['SH'], fields: { t_e_axis: 220, t_i_axis: 80 } },
  ),
  dtt: recipe(
    { r: 2.19, z: -0.03, a: 0.66, kappa: 1.78, delta: 0.4, nulls: 'lower' },
    { ip: 4e6, toroidalField: 5.85 },
    {
      heating: 10,
      idle: ['VSU', 'VSL', 'DIV1', 'DIV2', 'DIV3', 'DIV4'],
      fields: { r_control_coils: [9, 10], z_control_coils: [13, 14] },
    },
  ),
  pegasus: recipe(
    { r: 0.44, a: 0.36, kappa: 1.8, delta: 0.35 },
    { ip: 2e5, toroidalField: 0.3 },
    { idle: ['C17'] },
  ),
  hl3: recipe(
    { r: 1.78, z: -0.03, a: 0.62, kappa: 1.8, delta: 0.4, nulls: 'lower' },
    { ip: 1.5e6, toroidalField: 2.2 },
    { heating: 3 },
  ),
  mastu: recipe(
    { r: 0.86, a: 0.53, kappa: 2.1, delta: 0.5, nulls: 'both' },
    { ip: 6e5, toroidalField: 0.55 },
    { heating: 1, idle: ['P6'], fields: { time_step: 1e-3 } },
    true,
  ),
  iter: recipe(
    { r: 6.2, z: 0.3, a: 1.98, kappa: 1.85, delta: 0.42, nulls: 'lower' },
    { ip: 15e6, toroidalField: 5.3, peaking: 1 },
    { heating: 33, idle: ['VS3'] },
    true,
  ),
  sparc: recipe(
    { r: 1.845, a: 0.55, kappa: 2, delta: 0.54, nulls: 'both' },
    { ip: 7.5e6, toroidalField: 12.2 },
    { heating: 11, idle: ['VS1'] },
  ),
  tcv: recipe(
    { r: 0.865, a: 0.241, kappa: 1.5, delta: 0.3 },
    { ip: 2.8e5, toroidalField: 1.43 },
    { idle: ['G'], fields: { time_step: 1e-3 } },
  ),
};
