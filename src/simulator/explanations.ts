/** Says why a run has ended, in the terms of its input. */
import { DIRECTIONS } from '../physics/conductors/conductorField.ts';
import type { PlasmaFailure } from '../physics/errors.ts';
import type { Grid } from '../physics/grid/grid.ts';
import type { RunContext } from '../physics/run/context.ts';
import type { Plasma } from '../physics/run/plasma.ts';
import type { Run } from '../physics/run/run.ts';
import { storedEnergy } from '../physics/surfaces/globalQuantities.ts';
import { isOffGrid } from './configure.ts';
import { targetShapeOf } from './controlsOf.ts';
import type { StepValues } from './schedule.ts';

/** The reason why a step's position cannot be meant, if there is one. */
export function misplacedAxis(grid: Grid, values: StepValues): string | undefined {
  const direction = DIRECTIONS.find((way) => isOffGrid(grid, way, values[`${way}_evolution`]));
  return (
    direction &&
    `${direction}_evolution is in metres, and ${values[`${direction}_evolution`]} m lies outside the limiter.`
  );
}

/** The reason why a step's target shape cannot be meant, if there is one. */
export function misplacedShape(grid: Grid, values: StepValues): string | undefined {
  const shape = targetShapeOf(values);
  if (!shape) return undefined;
  const { R, Z, a, upperElongation } = shape;
  const isOutside = [-1, 1].some(
    (side) =>
      isOffGrid(grid, 'r', R + side * a) || isOffGrid(grid, 'z', Z + side * upperElongation * a),
  );
  return isOutside
    ? `The targets of the shape are in metres, and R = ${R}, Z = ${Z}, a = ${a} with an elongation of ${upperElongation} reaches well outside the limiter.`
    : undefined;
}

function noEquilibrium({ configuration }: RunContext, failure: PlasmaFailure): string {
  const signals = configuration.supplies.some(({ kind }) => kind === 'voltage')
    ? 'volts, which set the currents as V/R'
    : 'ampere-turns, positive along the plasma current';
  return `No equilibrium: ${failure.message}. Check the signals (${signals}) against ip, the pressure, r_mag and z_mag.`;
}

/** Names a loss of position or current between the start and the last state that was solved, and what to try. */
function drift(context: RunContext, start: Plasma, last: Plasma): string | undefined {
  const then = start.equilibrium;
  const now = last.equilibrium;
  const radial = now.topology.axis.r - then.topology.axis.r;
  const vertical = now.topology.axis.z - then.topology.axis.z;
  const far = 0.2 * start.geometry.minorRadius;
  const advice = (direction: 'r' | 'z'): string =>
    context.configuration.position[direction].kind === 'feedback'
      ? `the feedback did not hold it: check ${direction}_control_coils and the reference`
      : 'feedback (vertical_stability_mode) would hold it';
  if (Math.abs(vertical) > Math.max(far, Math.abs(radial))) {
    return `A vertical displacement took the axis ${Math.abs(vertical).toPrecision(2)} m ${vertical > 0 ? 'up' : 'down'}; ${advice('z')}.`;
  }
  if (now.ip < 0.7 * then.ip) {
    return `The plasma current had fallen to ${Math.round((100 * now.ip) / then.ip)} % of its start; unless that was imposed, it needs a loop voltage from the coils, or ip_fixed_steps.`;
  }
  if (Math.abs(radial) > far) {
    return `The axis had moved ${Math.abs(radial).toPrecision(2)} m ${radial > 0 ? 'outwards' : 'inwards'}, as the vertical field no longer matched the current and the pressure; ${advice('r')}.`;
  }
  return undefined;
}

/** Says what may have ended a plasma that was still in its place. */
function otherCause(context: RunContext, last: Plasma): string {
  const { betaP } = storedEnergy(context.model.grid, last.equilibrium, last.geometry.majorRadius);
  if (betaP > 2)
    return `The poloidal beta had reached ${betaP.toPrecision(2)}; try less heating or more current.`;
  if (context.model.machine.passives.length === 0) {
    return 'The machine has no conducting wall, so nothing but feedback (vertical_stability_mode) can slow a loss of position.';
  }
  return 'The position and the current were still steady, so look at what this step asks of the profiles, the field and the coils.';
}

/** A sentence that names the saturated supplies, after a space, or nothing if there are none. */
function saturatedSupplies({ context, saturations }: Run): string {
  const names = new Set(
    saturations.map(({ circuit }) => context.model.machine.circuits[circuit].name),
  );
  return names.size === 0
    ? ''
    : ` These supplies were at their ratings: ${[...names].join(', ')}; operating_limits 0 lifts them.`;
}

/** The vertical feedback holds every twin with a delay of up to this share of the growth time. */
const BEARABLE_DELAY = 0.2;

/** A sentence on a delay that may be too long for the vertical feedback, after a space, or nothing. */
function longDelay({ context: { configuration }, discharge }: Run): string {
  const growthTime = 1 / (discharge?.startingGrowthRate ?? 0);
  const isLong = growthTime > 0 && configuration.supplyDelay > BEARABLE_DELAY * growthTime;
  return isLong && configuration.position.z.kind === 'feedback'
    ? ` supply_delay is in seconds, and the vertical feedback bears about ${(BEARABLE_DELAY * growthTime).toPrecision(2)} s here.`
    : '';
}

/** Adds to the message of a disruption what led to it. */
export function explainDisruption(run: Run, message: string): string {
  const { start, plasma } = run.discharge!;
  const cause = drift(run.context, start, plasma) ?? 'With operating_limits 0 the run goes on.';
  return `${message} ${cause}${longDelay(run)}${saturatedSupplies(run)}`;
}

export function explainFailure(run: Run, failure: PlasmaFailure): string {
  const { context, discharge } = run;
  if (!discharge) return noEquilibrium(context, failure) + saturatedSupplies(run);
  const { start, plasma: last } = discharge;
  const { r, z } = last.equilibrium.topology.axis;
  const kiloamperes = (last.equilibrium.ip / 1e3).toFixed(1);
  const cause = drift(context, start, last) ?? otherCause(context, last);
  return `The plasma is lost: ${failure.message}. ${cause}${longDelay(run)}${saturatedSupplies(run)} Last state: R = ${r.toFixed(3)} m, Z = ${z.toFixed(3)} m, Ip = ${kiloamperes} kA, q95 = ${last.geometry.q95.toFixed(2)}.`;
}
