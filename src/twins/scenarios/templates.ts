/** Whole discharges of the built-in twins, from which a scenario can start. */
import { evenShape } from '../../geometry/plasmaShape.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { InputError } from '../../physics/errors.ts';
import { RECIPES } from '../presets/recipes.ts';
import { findTwin } from '../twins.ts';
import { type Outline, wholeDischarge } from './wholeDischarge.ts';

/** What an outline leaves out is as in the twin's first preset. */
const OUTLINES: Record<string, Pick<Outline, 'ramp' | 'flatTop'> & Partial<Outline>> = {
  d3d2024: { ramp: 1, flatTop: 2 },
  isttok2024: { ramp: 0.001, flatTop: 0.0006, ends: 0.4 },
  nsfntt2024: { ramp: 0.3, flatTop: 0.4 },
  smart2024: {
    ramp: 0.025,
    flatTop: 0.015,
    ends: 0.4,
    shape: evenShape({ R: 0.42, Z: 0, a: 0.25 }, 1.5, 0.18),
  },
  maritime2024: { ramp: 6, flatTop: 8 },
  sunist2: { ramp: 0.03, flatTop: 0.02 },
  hbtep: {
    ramp: 0.012,
    flatTop: 0.006,
    ends: 0.4,
    shape: evenShape({ R: 0.93, Z: 0.002, a: 0.14 }, 0.98, 0),
  },
  dtt: { ramp: 5, flatTop: 10 },
  hl3: { ramp: 1, flatTop: 2 },
  mastu: {
    ramp: 0.06,
    flatTop: 0.03,
    ip: 4e5,
    ends: 0.4,
    shape: evenShape({ R: 0.86, Z: 0, a: 0.53 }, 2, 0.5, 'both'),
  },
  iter: { ramp: 60, flatTop: 60 },
  sparc: { ramp: 6, flatTop: 8 },
  tcv: { ramp: 0.4, flatTop: 0.8 },
};

export const TEMPLATE_TWINS = Object.keys(OUTLINES);

/** @throws InputError for a twin that has none */
export function templateOf(key: string): Scenario {
  if (!Object.hasOwn(OUTLINES, key))
    throw new InputError('A template', `exists only for ${TEMPLATE_TWINS.join(', ')}`);
  const { shape, target, options } = RECIPES[key];
  const { ip, toroidalField } = target;
  const outline = { ip, toroidalField, shape, heating: options.heating, ...OUTLINES[key] };
  return wholeDischarge(key, findTwin(key)!.machine.limiter, outline);
}
