import type { PlasmaFailure } from '../errors.ts';
import { storedEnergy } from '../surfaces/globalQuantities.ts';
import type { Plasma } from './restingPlasma.ts';
import type { Setting } from './setting.ts';

export function noEquilibrium({ input }: Setting, failure: PlasmaFailure): string {
  const signals =
    input.control_mode === 1
      ? 'volts, which set the currents as V/R'
      : 'ampere-turns, positive along the plasma current';
  return `No equilibrium: ${failure.message}. Check the signals (${signals}) against ip, the pressure, r_mag and z_mag.`;
}

/** Names what changed most between the start and the last state that was solved, and what to try. */
function cause(setting: Setting, start: Plasma, last: Plasma): string {
  const [then, now] = [start.equilibrium, last.equilibrium];
  const radial = now.topology.axis.r - then.topology.axis.r;
  const vertical = now.topology.axis.z - then.topology.axis.z;
  const far = 0.2 * start.geometry.minorRadius;
  const advice = (direction: 'r' | 'z'): string =>
    setting.controlCoils.some((coils) => coils.direction === direction)
      ? `the feedback did not hold it: check ${direction}_control_coils and the reference`
      : 'feedback (vertical_stability_mode) would hold it';
  const { betaP } = storedEnergy(setting.model.grid, now, last.geometry.majorRadius);
  if (Math.abs(vertical) > Math.max(far, Math.abs(radial))) {
    return `A vertical displacement took the axis ${Math.abs(vertical).toPrecision(2)} m ${vertical > 0 ? 'up' : 'down'}; ${advice('z')}.`;
  }
  if (now.ip < 0.7 * then.ip) {
    return `The plasma current had fallen to ${Math.round((100 * now.ip) / then.ip)} % of its start; unless that was imposed, it needs a loop voltage from the coils, or ip_fixed_steps.`;
  }
  if (Math.abs(radial) > far) {
    return `The axis had moved ${Math.abs(radial).toPrecision(2)} m ${radial > 0 ? 'outwards' : 'inwards'}, as the vertical field no longer matched the current and the pressure; ${advice('r')}.`;
  }
  if (betaP > 2)
    return `The poloidal beta had reached ${betaP.toPrecision(2)}; try less heating or more current.`;
  if (setting.model.machine.passives.length === 0) {
    return 'The machine has no conducting wall, so nothing but feedback (vertical_stability_mode) can slow a loss of position.';
  }
  return 'The position and the current were still steady, so look at what this step asks of the profiles, the field and the coils.';
}

export function lostPlasma(
  setting: Setting,
  failure: PlasmaFailure,
  start: Plasma,
  last: Plasma,
): string {
  const { r, z } = last.equilibrium.topology.axis;
  const kiloamperes = (last.equilibrium.ip / 1e3).toFixed(1);
  return `The plasma is lost: ${failure.message}. ${cause(setting, start, last)} Last state: R = ${r.toFixed(3)} m, Z = ${z.toFixed(3)} m, Ip = ${kiloamperes} kA, q95 = ${last.geometry.q95.toFixed(2)}.`;
}
