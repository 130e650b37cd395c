/** Finds the first step of a discharge from a target plasma. */
import { ELEMENTARY_CHARGE, MU0 } from '../constants.ts';
import { strongestCircuits } from '../control/controlCoils.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import {
  DEFAULT_PEAKING,
  DEFAULT_PRESSURE_SHARE,
  InverseSolver,
  majorRadiusOf,
  type PlasmaTarget,
} from '../inverse/inverseSolver.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { roundFigure, toDigits } from '../numerics/rounding.ts';
import { clamp } from '../numerics/vectors.ts';
import { greenwaldDensity } from '../run/operatingLimits.ts';
import type { Heater } from '../transport/sources/transportSource.ts';
import { type DischargeDesign, runDesign } from './dischargeDesign.ts';

export interface DesignOptions {
  /** The names of the circuits that take no part in shaping or driving the plasma. */
  idle?: readonly string[];
  /** The power of the electron heating [W]. */
  heating?: number;
  /** Each of these takes the place of the designer's own choice. */
  controlCircuits?: DischargeDesign['controlCircuits'];
  timeStep?: number;
  axisTemperatures?: { electrons: number; ions: number };
}

/** The starting density is this share of the Greenwald limit. */
const GREENWALD_FRACTION = 0.3;
/** The shape may take this share of each rated current. The rest is for the flux swing and the feedback. */
const SHAPING_SHARE = 0.92;
const STEP_COUNT = 100;
/** The trial that finds the steady pressure has this many steps, each this many times the usual length. */
const TRIAL = { stepCount: 25, stepLength: 4 };

/** Rounds a length [m] to a tenth of a millimetre, and never to −0. */
const toTenthMillimetre = (length: number): number => Number(length.toFixed(4)) + 0;

/** Moves a design's axis to where its first step rests, and takes over any correction of the control coils. */
export function atRest(model: MachineModel, design: DischargeDesign): DischargeDesign {
  const [{ scalars, coilCurrents }] = runDesign(model, design);
  return {
    ...design,
    axis: { r: toTenthMillimetre(scalars.r_mag), z: toTenthMillimetre(scalars.z_mag) },
    coilCurrents: [{ step: 0, value: coilCurrents }],
  };
}

const electronHeater = (power: number): Heater => ({
  species: 'electrons',
  power,
  peak: 0.2,
  halfWidth: 0.3,
  degree: 2,
});

/** Finds the coil currents with the inverse solver, and temperatures that suit the resulting pressure. */
function inverseDesign(
  model: MachineModel,
  target: PlasmaTarget,
  options: DesignOptions,
): DischargeDesign {
  const { idle = [], heating, axisTemperatures } = options;
  const { pressureShare = DEFAULT_PRESSURE_SHARE, peaking = DEFAULT_PEAKING, ip } = target;
  const circuits = model.machine.circuits.map((one) => ({
    ...one,
    maxCurrent: idle.includes(one.name) ? 0 : SHAPING_SHARE * (one.maxCurrent ?? Infinity),
  }));
  const {
    shape,
    betaP,
    axis: [r, z],
    currents,
  } = new InverseSolver().solve({ ...model.machine, circuits }, target);
  const area = Math.PI * shape.minorRadius ** 2;
  const pressure = (betaP * MU0 * ip ** 2) / (8 * Math.PI * area * shape.elongation);
  const density = GREENWALD_FRACTION * greenwaldDensity(ip, shape.minorRadius);
  // A parabolic temperature averages half its peak, in electrons and ions alike.
  const temperature = toDigits(Math.max(pressure / (ELEMENTARY_CHARGE * density), 30), 2);
  const edge = toDigits(Math.max(0.04 * temperature, 10), 2);
  return {
    plasmaCurrent: ip,
    toroidalField: target.toroidalField,
    referenceRadius: toTenthMillimetre(majorRadiusOf(target)),
    axis: { r: toTenthMillimetre(r), z: toTenthMillimetre(z) },
    pressureShare,
    peaking,
    electronTemperature: { axis: axisTemperatures?.electrons ?? temperature, edge },
    ionTemperature: { axis: axisTemperatures?.ions ?? toDigits(0.8 * temperature, 2), edge },
    effectiveCharge: { axis: 1.5, edge: 2 },
    timeStep: options.timeStep ?? roundFigure(5e-3 * shape.minorRadius ** 2),
    stepCount: STEP_COUNT,
    currentDrive: 'inductive',
    positionControl: 'feedback',
    controlCircuits: options.controlCircuits ?? {
      r: strongestCircuits(model, { r, z }, 'r'),
      z: strongestCircuits(model, { r, z }, 'z'),
    },
    coilCurrents: [{ step: 0, value: Float64Array.from(currents) }],
    heater: heating ? electronHeater(heating) : undefined,
  };
}

/**
 * A design with constant coil currents whose first step is the target plasma. Unless the target sets
 * its pressure, that is what the heating sustains in a short trial, so the run starts near its steady state.
 */
export function startingDesign(
  model: MachineModel,
  target: PlasmaTarget,
  options: DesignOptions,
): DischargeDesign {
  const design = inverseDesign(model, target, options);
  if (target.pressureShare !== undefined) return design;
  const trial: DischargeDesign = {
    ...design,
    positionControl: 'artificialRZ',
    currentDrive: 'imposed',
    stepCount: TRIAL.stepCount,
    timeStep: TRIAL.stepLength * design.timeStep,
  };
  const settled = orFailure(() => {
    const betas = Array.from(runDesign(model, trial), ({ scalars }) => scalars.beta_p);
    const share = clamp((design.pressureShare * betas.at(-1)!) / betas[0], 0.03, 0.9);
    return inverseDesign(model, { ...target, pressureShare: toDigits(share, 2) }, options);
  });
  return settled instanceof PlasmaFailure ? design : settled;
}
