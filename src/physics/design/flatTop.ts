import { orFailure, PlasmaFailure } from '../errors.ts';
import type { PlasmaTarget } from '../inverse/inverseSolver.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import type { Snapshot } from '../run/outputs.ts';
import { type DischargeDesign, runDesign } from './dischargeDesign.ts';
import { designFeedforward } from './feedforward.ts';
import { type DesignOptions, startingDesign } from './startingDesign.ts';

/** The ways to control a flat top, from the most real to the most forgiving. */
const SCHEMES: Pick<DischargeDesign, 'positionControl' | 'currentDrive'>[] = [
  { positionControl: 'feedback', currentDrive: 'inductive' },
  { positionControl: 'feedback', currentDrive: 'imposed' },
  { positionControl: 'artificialZ', currentDrive: 'inductive' },
  { positionControl: 'artificialZ', currentDrive: 'imposed' },
  { positionControl: 'artificialRZ', currentDrive: 'imposed' },
];

function checkSteady(snapshots: Snapshot[]): void {
  const start = snapshots[0].scalars;
  for (const { scalars } of snapshots) {
    const moved =
      Math.hypot(scalars.r_mag - start.r_mag, scalars.z_mag - start.z_mag) / start.minor_radius;
    if (moved > 0.1) throw new PlasmaFailure('the axis does not stay in place');
    if (Math.abs(scalars.ip / start.ip - 1) > 0.04)
      throw new PlasmaFailure('the plasma current does not stay at its value');
    if (Math.abs(scalars.area / start.area - 1) > 0.15)
      throw new PlasmaFailure('the plasma does not keep its size');
  }
}

function provenSteady(
  model: MachineModel,
  start: DischargeDesign,
  options: DesignOptions,
): DischargeDesign {
  const { design, snapshots } =
    start.currentDrive === 'inductive'
      ? designFeedforward(model, start, options)
      : { design: start, snapshots: [...runDesign(model, start)] };
  checkSteady(snapshots);
  return design;
}

/**
 * A discharge that holds the target plasma steady from start to end, which is proved by running it.
 * It drives the current by induction, and holds the position by feedback, where the machine can.
 * It takes a few seconds.
 *
 * @throws PlasmaFailure if nothing holds the plasma
 */
export function designFlatTop(
  model: MachineModel,
  target: PlasmaTarget,
  options: DesignOptions,
): DischargeDesign {
  const start = startingDesign(model, target, options);
  let failure: unknown;
  for (const scheme of SCHEMES) {
    const outcome = orFailure(() => provenSteady(model, { ...start, ...scheme }, options));
    if (!(outcome instanceof PlasmaFailure)) return outcome;
    failure = outcome;
  }
  throw failure;
}
