/** When a run is in H-mode, and the pedestal that it then has. */
import { ELEMENTARY_CHARGE } from '../../constants.ts';
import { clamp } from '../../numerics/vectors.ts';
import { thermalEnergy } from '../profiles.ts';
import { nearestNode } from '../radialGrid.ts';
import type { Confinement, Pedestal, Situation } from './regime.ts';
import {
  type Engineering,
  engineeringOf,
  pedestalPressure,
  tau98,
  thresholdPower,
} from './scalings.ts';

export type Transition =
  /** H-mode starts at `factor` times Martin's threshold, and ends below `hysteresis` times that. */
  | { kind: 'threshold'; factor: number; hysteresis: number }
  /** H-mode lasts between two times [s]. */
  | { kind: 'timed'; from: number; until: number };

export interface HMode {
  transition: Transition;
  /** The radius of the pedestal's top. */
  rho: number;
  /** The temperatures there [eV], or a factor on the pressure of the scaling. */
  height: { kind: 'prescribed'; te: number; ti: number } | { kind: 'scaling'; factor: number };
  /** The density there [m⁻³], unless the mean density is imposed. */
  density?: number;
}

/** The barrier conducts this share of the power at its full height, and ELMs take the rest. */
const CONDUCTED_SHARE = 0.3;
const MIN_BARRIER_DIFFUSIVITY = 1e-3;
const MAX_BARRIER_DIFFUSIVITY = 100;
/** D in the barrier is this share of χ. */
const PARTICLE_SHARE = 0.25;
/** With an imposed mean density, the boundary has this share of the pedestal's density. */
export const SEPARATRIX_SHARE = 0.4;
/** The density's pedestal forms in this share of the confinement time. */
const FORMATION_TIME = 0.3;
/** The laws are powers of the heating, which is taken as at least this [W]. */
const MIN_POWER = 1;

function isHMode(transition: Transition, situation: Situation, plasma: Engineering): boolean {
  const { time, heating, cooling, wasHMode, geometry } = situation;
  if (transition.kind === 'timed') return time >= transition.from && time < transition.until;
  // The power that goes into storage is not taken off, or the transition would undo itself.
  const needed = transition.factor * (wasHMode ? transition.hysteresis : 1);
  return geometry.diverted && heating - cooling >= needed * thresholdPower(plasma);
}

/** The χ at which the barrier conducts `power` [W], with these temperatures on its top. */
function barrierDiffusivity(
  { geometry: { conductance }, profiles: { te, ti, faces } }: Situation,
  top: Pick<Pedestal, 'node' | 'te' | 'ti'>,
  power: number,
): number {
  const last = te.length - 1;
  let resistance = 0;
  for (let k = top.node; k < last; k++) {
    const content = faces.ne[k + 1] * (top.te - te[last]) + faces.ni[k + 1] * (top.ti - ti[last]);
    resistance += 1 / (ELEMENTARY_CHARGE * conductance[k] * content);
  }
  return clamp(power * resistance, MIN_BARRIER_DIFFUSIVITY, MAX_BARRIER_DIFFUSIVITY);
}

function pedestalOf(hMode: HMode, situation: Situation, plasma: Engineering): Pedestal {
  const { geometry, profiles, isMeanDensityImposed } = situation;
  const { te, ti, ne, ions } = profiles;
  const heating = Math.max(situation.heating, MIN_POWER);
  const node = nearestNode(geometry.rho, hMode.rho);
  const scaledTemperature = (factor: number): Record<'te' | 'ti', number> => {
    const count = ne[node] + ions.fluid[node];
    const value = (factor * pedestalPressure(plasma, heating)) / (ELEMENTARY_CHARGE * count);
    return { te: value, ti: value };
  };
  const height =
    hMode.height.kind === 'prescribed' ? hMode.height : scaledTemperature(hMode.height.factor);
  const top = {
    node,
    te: Math.max(height.te, te[te.length - 1]),
    ti: Math.max(height.ti, ti[ti.length - 1]),
  };
  const power = Math.max(heating - situation.cooling, MIN_POWER);
  const heat = barrierDiffusivity(situation, top, CONDUCTED_SHARE * power);
  const time = (FORMATION_TIME * thermalEnergy(geometry, profiles)) / heating;
  const prescribed = hMode.density === undefined ? undefined : { top: hMode.density, time };
  return {
    node,
    te: top.te,
    ti: top.ti,
    isCeiling: true,
    density: isMeanDensityImposed
      ? { top: ne[node], edge: SEPARATRIX_SHARE * ne[node], time }
      : prescribed,
    barrier: { heat, particles: PARTICLE_SHARE * heat },
  };
}

/**
 * The confinement of a run. With `h98`, the core is scaled to that multiple of IPB98(y,2). If the run
 * also has an H-mode, that holds only while it lasts.
 */
export const confinementOf =
  ({ hMode, h98 }: { hMode?: HMode; h98?: number }): Confinement =>
  (situation) => {
    if (!hMode && h98 === undefined) return {};
    const plasma = engineeringOf(situation.geometry, situation.profiles);
    if (hMode && !isHMode(hMode.transition, situation, plasma)) return {};
    const heating = Math.max(situation.heating, MIN_POWER);
    return {
      pedestal: hMode && pedestalOf(hMode, situation, plasma),
      steadyEnergy: h98 === undefined ? undefined : h98 * heating * tau98(plasma, heating),
    };
  };
