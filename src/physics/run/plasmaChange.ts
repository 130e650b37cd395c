/**
 * How much a plasma changes in a substep, over what one substep may take. Transport runs on the
 * surfaces and the plasma current of the substep's start, so that this change sets its error.
 */
import { MU0 } from '../constants.ts';
import { total } from '../numerics/vectors.ts';
import type { Geometry } from '../transport/geometry.ts';
import { type Profiles, thermalEnergy } from '../transport/profiles.ts';
import type { Plasma } from './plasma.ts';

const MAX_BETA_P_CHANGE = 0.04;
/** These are shares of Ip and of the volume. */
const MAX_CURRENT_CHANGE = 0.03;
const MAX_VOLUME_CHANGE = 0.04;

/** The change of the pressure and the current, which is known before the equilibrium is solved. */
export function profileChange({ geometry, profiles }: Plasma, next: Profiles): number {
  const ip = profiles.enclosed.at(-1)!;
  const gain = thermalEnergy(geometry, next) - thermalEnergy(geometry, profiles);
  const betaP = (8 * Math.abs(gain)) / (3 * MU0 * geometry.majorRadius * ip ** 2);
  const moved = next.enclosed.map((current, k) => Math.abs(current - profiles.enclosed[k]) / ip);
  return Math.max(betaP / MAX_BETA_P_CHANGE, Math.max(...moved) / MAX_CURRENT_CHANGE);
}

/** The change of the plasma's size and of its current [A]. */
export const equilibriumChange = (before: Plasma, geometry: Geometry, ip: number): number =>
  Math.max(
    Math.abs(total(geometry.volume) / total(before.geometry.volume) - 1) / MAX_VOLUME_CHANGE,
    Math.abs(ip / before.equilibrium.ip - 1) / MAX_CURRENT_CHANGE,
  );
