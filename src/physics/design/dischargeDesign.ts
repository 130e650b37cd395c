/** A designed discharge: a plasma, how it is controlled, and the waveforms that carry it out. */
import type { Direction } from '../conductors/conductorField.ts';
import { feedbackPattern } from '../control/controlCoils.ts';
import { sharedPowerLaw } from '../equilibrium/currentProfile.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import type { InitialState, PositionControl, RunConfiguration } from '../run/configuration.ts';
import { blendArrays, type Controls } from '../run/controls.ts';
import type { Snapshot } from '../run/outputs.ts';
import { Run } from '../run/run.ts';
import { DEFAULT_PHYSICS } from '../transport/drive.ts';
import { radialGrid } from '../transport/radialGrid.ts';
import type { Heater } from '../transport/sources/transportSource.ts';

/** A waveform is linear between its keys, which are in order, and constant after the last. */
interface Key {
  step: number;
  value: Float64Array;
}

export interface DischargeDesign extends Omit<InitialState, 'currentProfile' | 'pedestal'> {
  /** The major radius at which the toroidal field is given [m]. */
  referenceRadius: number;
  /** The share of the current that the pressure drives, and the exponent of the current profile. */
  pressureShare: number;
  peaking: number;
  /** The length of a step [s]. */
  timeStep: number;
  stepCount: number;
  currentDrive: 'inductive' | 'imposed';
  /** Feedback holds both R and Z. An artificial field holds Z alone, or both. */
  positionControl: 'feedback' | 'artificialZ' | 'artificialRZ';
  /** The circuits that the feedback uses, counted from 0. */
  controlCircuits: Record<Direction, number[]>;
  /** The current of each circuit [A]. */
  coilCurrents: Key[];
  /** The heater of the electrons, which is constant. */
  heater?: Heater;
}

/** The number of radial nodes, and of boundary points, with which a design is run. */
export const DESIGN_RESOLUTION = { radialNodes: 24, boundaryPoints: 64 };

function positionControl(
  model: MachineModel,
  design: DischargeDesign,
  direction: Direction,
): PositionControl {
  const reference = design.axis[direction];
  if (design.positionControl !== 'feedback') {
    const isHeld = direction === 'z' || design.positionControl === 'artificialRZ';
    return { kind: 'artificial', reference: isHeld ? reference : undefined };
  }
  const circuits = design.controlCircuits[direction];
  const pattern = feedbackPattern(model, design.axis, direction, (k) =>
    Number(circuits.includes(k)),
  );
  if (!pattern)
    throw new PlasmaFailure(`no control coil moves the axis in ${direction.toUpperCase()}`);
  return { kind: 'feedback', pattern, reference };
}

function configurationOf(model: MachineModel, design: DischargeDesign): RunConfiguration {
  const { timeStep, stepCount, referenceRadius, pressureShare, peaking } = design;
  return {
    timing: {
      kind: 'evolving',
      timeStep,
      fixedCurrentSteps: design.currentDrive === 'imposed' ? stepCount : 0,
    },
    referenceRadius,
    initial: { ...design, currentProfile: sharedPowerLaw(referenceRadius, pressureShare, peaking) },
    supplies: model.machine.circuits.map(() => ({ kind: 'current' })),
    hasLimits: true,
    supplyDelay: 0,
    position: { r: positionControl(model, design, 'r'), z: positionControl(model, design, 'z') },
    transport: {
      grid: radialGrid(DESIGN_RESOLUTION.radialNodes),
      physics: DEFAULT_PHYSICS,
      efficiencies: {},
      temperatures: 'evolving',
      density: 'fixedAverage',
    },
    boundaryPoints: DESIGN_RESOLUTION.boundaryPoints,
  };
}

function valueAt(keys: Key[], step: number): Float64Array {
  const index = keys.findLastIndex((key) => key.step <= step);
  const from = keys[index];
  const to = keys.at(index + 1);
  return to
    ? blendArrays(from.value, to.value, (step - from.step) / (to.step - from.step))
    : from.value;
}

/**
 * Runs a design step by step. It reads the waveforms as each step is taken, so a caller may add keys meanwhile.
 *
 * @throws PlasmaFailure that names the step
 */
export function* runDesign(
  model: MachineModel,
  design: DischargeDesign,
): Generator<Snapshot, undefined> {
  const run = new Run(model, configurationOf(model, design));
  const heaters: Controls['heaters'] = design.heater ? { electrons: design.heater } : {};
  for (let step = 0; step < design.stepCount; step++) {
    const demands = valueAt(design.coilCurrents, step);
    const snapshot = orFailure(() => run.step({ demands, heaters, axis: {}, imposed: {} }));
    if (snapshot instanceof PlasmaFailure)
      throw new PlasmaFailure(`step ${step}: ${snapshot.message}`);
    yield snapshot;
  }
}
