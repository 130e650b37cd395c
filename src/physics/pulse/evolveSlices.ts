/** Takes the plasma through a pulse as it is asked for, to find its profiles and the flux that it needs. */
import { TWO_PI } from '../constants.ts';
import { shapeWithStrikes } from '../design/strikeTargets.ts';
import type { CurrentProfile } from '../equilibrium/currentProfile.ts';
import { GRID_ERROR, type Guess } from '../equilibrium/solver.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import { ShapeErrors } from '../inverse/shapeErrors.ts';
import { type CircuitUse, shapeFit } from '../inverse/shapeFit.ts';
import { between } from '../numerics/vectors.ts';
import { type RunContext, vacuumF } from '../run/context.ts';
import { blendControls, transportDrive } from '../run/controls.ts';
import type { Plasma } from '../run/plasma.ts';
import { startingProfiles } from '../run/startingProfiles.ts';
import { advanceTransport } from '../transport/advance.ts';
import { carriedOver, currentProfileOf, frozenFluxChange } from '../transport/coupling.ts';
import { type TransportDrive, withImposed } from '../transport/drive.ts';
import { geometryOf } from '../transport/geometry.ts';
import { balanceOf } from '../transport/transportStep.ts';
import { levelOf, type Slice, type SliceRequest } from './slices.ts';

export const SLICE_CONVERGENCE = { tolerance: 1e-4, settleFor: 3 * GRID_ERROR };
/** This many passes bring the first equilibrium to the pressure of its profiles. */
const PRESSURE_PASSES = 3;

type Surfaces = Pick<Plasma, 'equilibrium' | 'geometry'>;

/** Makes the function that finds a request's equilibrium, with coil currents that serve the shape alone. */
function shaper(
  { solver, model, configuration }: RunContext,
  uses: CircuitUse[],
  { ip, shape, strikes, controls }: SliceRequest,
): { errors: ShapeErrors; solve: (profile: CurrentProfile, guess?: Guess) => Surfaces } {
  const target = shapeWithStrikes(model.machine.limiter, shape, strikes);
  const errors = new ShapeErrors(solver, target, ip);
  const fit = shapeFit(errors, uses, ip);
  function solveFrom(profile: CurrentProfile, guess: Guess): Surfaces {
    const equilibrium = {
      ...solver.solve(guess, profile, fit, SLICE_CONVERGENCE),
      efforts: new Float64Array(),
    };
    const f = vacuumF(configuration, controls);
    return {
      equilibrium,
      geometry: geometryOf(model.domain, equilibrium, f, configuration.transport.grid),
    };
  }
  function solve(profile: CurrentProfile, guess?: Guess): Surfaces {
    const warm = guess && orFailure(() => solveFrom(profile, guess));
    return warm && !(warm instanceof PlasmaFailure)
      ? warm
      : solveFrom(profile, solver.seedWithin(target.boundary, [shape.R, shape.Z], ip, fit));
  }
  return { errors, solve };
}

function firstSlice(context: RunContext, uses: CircuitUse[], request: SliceRequest): Slice {
  const { configuration } = context;
  const { physics } = configuration.transport;
  const { errors, solve } = shaper(context, uses, request);
  const drive = transportDrive(request.controls, physics, request);
  let { equilibrium, geometry } = solve(configuration.initial.currentProfile);
  let profiles = startingProfiles(configuration, equilibrium, geometry, drive.imposed);
  for (let pass = 0; pass < PRESSURE_PASSES; pass++) {
    ({ equilibrium, geometry } = solve(currentProfileOf(geometry, profiles), equilibrium));
    profiles = withImposed(geometry, profiles, drive.imposed, physics.composition);
  }
  const balance = balanceOf({ geometry, profiles }, drive);
  return {
    ...request,
    errors,
    plasma: { equilibrium, geometry, profiles, balance },
    drivingFlux: 0,
    consumedFlux: 0,
  };
}

/** Transport runs on the old surfaces, and its profiles are then carried to the new ones, as in a run. */
function nextSlice(
  context: RunContext,
  uses: CircuitUse[],
  last: Slice,
  request: SliceRequest,
): Slice {
  const { physics } = context.configuration.transport;
  const { plasma } = last;
  const dt = request.time - last.time;
  const driveAt = (fraction: number): TransportDrive =>
    transportDrive(blendControls(last.controls, request.controls, fraction), physics, {
      time: last.time + fraction * dt,
      ip: between(last.ip, request.ip, fraction),
    });
  const { profiles, balance, pace, loop } = advanceTransport(plasma, driveAt, dt);
  const { errors, solve } = shaper(context, uses, request);
  const { equilibrium, geometry } = solve(
    currentProfileOf(plasma.geometry, profiles),
    plasma.equilibrium,
  );
  const moved = carriedOver(profiles, plasma.geometry, geometry);
  const carried = withImposed(geometry, moved, driveAt(1).imposed, physics.composition);

  // By Ohm's law, ψ on the moving surfaces falls at the resistive loop voltage.
  const consumed = (loop.resistance * between(last.ip, request.ip, 0.5) - loop.drive) * dt;
  const surplus = frozenFluxChange(carried, plasma.geometry, geometry) + consumed / TWO_PI;
  const rise = levelOf(errors, equilibrium) - levelOf(last.errors, plasma.equilibrium);
  return {
    ...request,
    errors,
    plasma: { equilibrium, geometry, profiles: carried, balance, pace },
    drivingFlux: last.drivingFlux + rise - surplus,
    consumedFlux: last.consumedFlux + consumed,
  };
}

/** The slices as far as an equilibrium is found, and why there is none for the next request. */
export function evolveSlices(
  context: RunContext,
  uses: CircuitUse[],
  requests: SliceRequest[],
): { slices: Slice[]; failure?: PlasmaFailure } {
  const slices: Slice[] = [];
  for (const request of requests) {
    const last = slices.at(-1);
    const slice = orFailure(() =>
      last ? nextSlice(context, uses, last, request) : firstSlice(context, uses, request),
    );
    if (slice instanceof PlasmaFailure) return { slices, failure: slice };
    slices.push(slice);
  }
  return { slices };
}
