/** Searches for a whole discharge that works on a twin of which only the first preset is known. */
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import type { DesignBasis } from '../../model/api/scenarios.ts';
import { shapeOfBoundary } from '../../model/scenario/boundaryShape.ts';
import { type Scenario, SCENARIO_SCHEMA } from '../../model/scenario/schema.ts';
import type { SimulationInput } from '../../model/simulation/schema.ts';
import { plasmaInductance } from '../../physics/design/feedforward.ts';
import { InputError, orFailure, PlasmaFailure } from '../../physics/errors.ts';
import type { MachineModel } from '../../physics/machine/machineModel.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { shapeErrorOf } from '../../physics/pulse/margins.ts';
import type { Snapshot } from '../../physics/run/outputs.ts';
import { INPUT_UNITS } from '../../simulator/controlsOf.ts';
import { snapshotsOf } from '../snapshots.ts';
import { designScenario, type InputReader } from './designScenario.ts';
import { lacksTransformer, MAX_SHAPE_ERROR, shortfallsOf } from './shortfalls.ts';
import { waveformsOf } from './waveforms.ts';
import { type Outline, wholeDischarge } from './wholeDischarge.ts';

interface Attempt extends Pick<Outline, 'ends'> {
  /** The share of the preset's current. */
  current: number;
  /** The length of a ramp, over the L/R time of the preset's plasma. */
  ramp: number;
  /** The share of the preset's triangularity, and of its elongation beyond 1. Below 1 the plasma is limited. */
  shaping: number;
}

/** A slower ramp takes less voltage, a quicker one less flux, and a rounder shape fewer coils. */
const ATTEMPTS: Attempt[] = [
  { current: 1, ramp: 0.3, shaping: 1 },
  { current: 1, ramp: 0.6, shaping: 1 },
  { current: 1, ramp: 0.3, shaping: 0.6, ends: 0.4 },
  { current: 1, ramp: 1, shaping: 0.6, ends: 0.4 },
  { current: 0.5, ramp: 0.15, shaping: 0.6, ends: 0.4 },
  { current: 0.5, ramp: 0.5, shaping: 0.3, ends: 0.4 },
];
/** The flat top lasts this share of a ramp. */
const FLAT_TOP_LENGTH = 0.5;
/** From this ohmic power [W] on, the flat top gets as much again from heating. Smaller machines seldom have any. */
const MIN_HEATED_POWER = 7e5;
const MAX_CURRENT_ERROR = 0.02;

const peakHeating = ({ steps }: SimulationInput): number =>
  INPUT_UNITS.megawatt * Math.max(...steps!.map(({ ech1 }) => ech1?.[0] ?? 0));

/** A scenario that holds the plasma of a preset, for as long as that does. */
function flatTopOf(
  twin: string,
  input: SimulationInput,
  { boundary, scalars }: Snapshot,
): Scenario {
  const shape = shapeOfBoundary(boundary);
  const heating = peakHeating(input);
  return {
    schema: SCENARIO_SCHEMA,
    twin,
    b_tor: input.b_tor,
    points: [
      {
        time: 0,
        ip: input.ip,
        ne_avg: toDigits(scalars.ne_avg, 2),
        ...(heating > 0 && { p_electrons: heating }),
        shape: scalars.diverted ? shape : { ...shape, x_points: 'none' },
      },
      { time: toDigits((input.steps_num - 1) * input.time_step, 2) },
    ],
  };
}

function rounder(shape: PlasmaShape, shaping: number): PlasmaShape {
  if (shaping === 1) return shape;
  const elongation = 1 + shaping * (shape.upperElongation - 1);
  return {
    ...shape,
    upperElongation: elongation,
    lowerElongation: elongation,
    upperTriangularity: shaping * shape.upperTriangularity,
    lowerTriangularity: shaping * shape.lowerTriangularity,
    upperXPointSeverity: 0,
    lowerXPointSeverity: 0,
  };
}

function outlineOf(flatTop: Scenario, { scalars }: Snapshot, attempt: Attempt): Outline {
  const ohmicPower = Math.abs(scalars.v_loop * scalars.ip);
  const decayTime = (plasmaInductance(scalars) * scalars.ip ** 2) / ohmicPower;
  const ramp = toDigits(attempt.ramp * decayTime, 2);
  return {
    ramp,
    flatTop: FLAT_TOP_LENGTH * ramp,
    ip: attempt.current * flatTop.points[0].ip!,
    toroidalField: flatTop.b_tor,
    shape: rounder(waveformsOf(flatTop).at(0).shape, attempt.shaping),
    heating: ohmicPower < MIN_HEATED_POWER ? undefined : toDigits(ohmicPower, 1),
    ends: attempt.ends,
  };
}

/** Whether an input runs to its end, with its scenario's current and shape all through the flat top. */
function flies(
  model: MachineModel,
  input: SimulationInput,
  scenario: Scenario,
  { ramp, flatTop }: Outline,
): boolean {
  const { ip, shape } = waveformsOf(scenario).at(ramp);
  const outcome = orFailure(() => {
    let step = 0;
    for (const { boundary, scalars } of snapshotsOf(model, input)) {
      const time = step++ * input.time_step;
      if (time < ramp || time > ramp + flatTop) continue;
      if (Math.abs(Math.abs(scalars.ip) / ip - 1) > MAX_CURRENT_ERROR) return false;
      if (shapeErrorOf(boundary, shape) > MAX_SHAPE_ERROR.flatTop) return false;
    }
    return true;
  });
  return outcome === true;
}

/**
 * The first attempt whose design is met and flies. If there is none, it is the preset's flat top,
 * whose own design then says what the twin cannot do. Each attempt takes some seconds.
 */
export function findTemplate(
  twin: string,
  basis: DesignBasis,
  model: MachineModel,
  readInput: InputReader,
): Scenario {
  const start = orFailure(() => snapshotsOf(model, basis.flat_top).next().value as Snapshot);
  if (start instanceof PlasmaFailure)
    throw new InputError("The twin's first preset", `has no plasma at ${start.message}`);
  const flatTop = flatTopOf(twin, basis.flat_top, start);
  const isImposed = Boolean(basis.flat_top.ip_fixed_steps);
  if (isImposed && lacksTransformer(designScenario(basis, model, flatTop, readInput)))
    return flatTop;
  for (const attempt of ATTEMPTS) {
    const outline = outlineOf(flatTop, start, attempt);
    const scenario = wholeDischarge(twin, basis.machine.limiter, outline);
    const design = designScenario(basis, model, scenario, readInput);
    if (shortfallsOf(design).length === 0 && flies(model, design.input, scenario, outline))
      return scenario;
  }
  return flatTop;
}
