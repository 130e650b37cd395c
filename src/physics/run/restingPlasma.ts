import { distance, type Point } from '../../geometry/polygon.ts';
import { profileMode } from '../../model/simulation/enabling.ts';
import type { SimulationInput } from '../../model/simulation/schema.ts';
import {
  type CurrentProfile,
  powerLawProfile,
  tabulatedProfile,
} from '../equilibrium/currentProfile.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { type HeldEquilibrium, staticEquilibrium } from '../equilibrium/staticEquilibrium.ts';
import type { Hold } from '../equilibrium/surroundings.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import { pressureOf } from '../surfaces/globalQuantities.ts';
import { currentProfileOf, enclosedCurrent } from '../transport/coupling.ts';
import { type Geometry, geometryOf } from '../transport/geometry.ts';
import {
  LEAST_DENSITY,
  LEAST_TEMPERATURE,
  type Profiles,
  thermalPressure,
  volumeAverage,
} from '../transport/profiles.ts';
import { type Balance, balanceOf, type Imposed, withImposed } from '../transport/transportStep.ts';
import { imposedCurrent, transportDrive, vacuumF } from './drives.ts';
import type { Controls } from './schedule.ts';
import type { Setting } from './setting.ts';

/** Everything about the plasma at one moment. */
export interface Plasma {
  equilibrium: HeldEquilibrium;
  geometry: Geometry;
  profiles: Profiles;
  balance: Balance;
}

/** The density at the boundary, and its floor, as a share of ⟨p⟩/⟨T⟩. */
const EDGE_DENSITY = 0.2;
/** Passes that bring an equilibrium to the pressure of imposed profiles. */
const PRESSURE_PASSES = 6;

export function inputProfile(input: SimulationInput): CurrentProfile {
  const mode = profileMode(input);
  if (mode === 6)
    return tabulatedProfile(
      input.rho_initial!,
      input.plasma_pressure_derivative!,
      input.plasma_current_derivative!,
    );
  const share = Math.abs(input.beta_p ?? 0.5);
  const [pressure, poloidal] = mode === 2 ? [share, 1 - share] : [input.beta_p!, input.beta_ff!];
  return powerLawProfile(
    input.center,
    { weight: pressure, exponent: input.alpha_p! },
    { weight: poloidal, exponent: input.alpha_ff! },
  );
}

/** Parabolic temperatures and Zeff, and the density that gives the equilibrium's pressure. */
function startingProfiles(
  input: SimulationInput,
  state: Equilibrium,
  geometry: Geometry,
  imposed: Imposed,
): Profiles {
  const parabola = (axis: number, edge: number): Float64Array =>
    geometry.rho.map((rho) => Math.max(edge + (axis - edge) * (1 - rho * rho), LEAST_TEMPERATURE));
  const {
    te = parabola(input.t_e_axis, input.t_e_bndry),
    ti = parabola(input.t_i_axis, input.t_i_bndry),
  } = imposed;
  const zeff = imposed.zeff ?? parabola(input.zeff_axis ?? 1, input.zeff_bndry ?? 1);
  const perElectron = thermalPressure({ te, ti, zeff, ne: te.map(() => 1) });
  const pressure = geometry.psiN.map(pressureOf(state));
  const floor = Math.max(
    (EDGE_DENSITY * volumeAverage(geometry, pressure)) / volumeAverage(geometry, perElectron),
    LEAST_DENSITY,
  );
  const edgePressure = floor * perElectron[perElectron.length - 1];
  const ne = pressure.map((p, k) => Math.max((p + edgePressure) / perElectron[k], floor));
  return withImposed(
    geometry,
    { te, ti, ne, zeff, enclosed: enclosedCurrent(geometry, state) },
    imposed,
  );
}

/**
 * The plasma with no eddy currents and the input's own profiles: step 0, and each step of a static
 * run. The first of its `efforts` are those of the control coils, if `coilsHold`.
 *
 * @param previous the step before, in a static run
 */
export function restingPlasma(
  setting: Setting,
  controls: Controls,
  previous?: Equilibrium,
): Plasma & { coilsHold: boolean } {
  const { input, solver, model, radial, controlCoils } = setting;
  const isStatic = input.time_step === 0;
  const currents = setting.steadyCurrents(controls.signals!);
  if (previous) for (const coil of input.passive_coils ?? []) currents[coil - 1] = 0;
  const position = previous?.topology.axis ?? { r: input.r_mag, z: input.z_mag };
  const artificial = setting.artificialHolds(controls);
  const byCoils = controlCoils.map(({ direction, pattern }) => ({
    direction,
    target: (isStatic ? setting.reference(direction, controls) : undefined) ?? position[direction],
    currents: pattern,
  }));
  const hint: Point = [position.r, position.z];
  const problem = {
    profile: inputProfile(input),
    ip: imposedCurrent(controls) ?? Math.abs(input.ip),
    currents,
    hint,
  };
  const solveWith = (holds: Hold[]): HeldEquilibrium => {
    const warm =
      previous &&
      orFailure(() => staticEquilibrium(solver, { ...problem, holds, guess: previous }));
    return warm && !(warm instanceof PlasmaFailure)
      ? warm
      : staticEquilibrium(solver, { ...problem, holds });
  };

  // The control coils help only where the signals alone hold no plasma near r_mag and z_mag.
  const free = isStatic && byCoils.length > 0 ? undefined : orFailure(() => solveWith(artificial));
  if (free instanceof PlasmaFailure && byCoils.length === 0) throw free;
  const reach = 0.1 * (model.grid.rMax - model.grid.rMin);
  const isNear = ({ topology: { axis } }: Equilibrium): boolean =>
    byCoils.length === 0 || distance([axis.r, axis.z], hint) < reach;
  const unaided = free && !(free instanceof PlasmaFailure) && isNear(free) ? free : undefined;
  const holds = unaided ? artificial : [...byCoils, ...artificial];
  let equilibrium = unaided ?? solveWith(holds);

  const drive = transportDrive(controls);
  const f = vacuumF(input, controls);
  let geometry = geometryOf(model.domain, equilibrium, f, radial);
  let profiles = startingProfiles(input, equilibrium, geometry, drive.imposed);
  const { ne, meanDensity } = drive.imposed;
  for (let pass = 0; (ne || meanDensity) && pass < PRESSURE_PASSES; pass++) {
    const { r, z } = equilibrium.topology.axis;
    const profile = currentProfileOf(geometry, profiles);
    equilibrium = staticEquilibrium(solver, {
      ...problem,
      profile,
      holds,
      hint: [r, z],
      guess: equilibrium,
    });
    geometry = geometryOf(model.domain, equilibrium, f, radial);
    profiles = withImposed(geometry, profiles, drive.imposed);
  }
  return {
    equilibrium,
    geometry,
    profiles,
    balance: balanceOf(geometry, profiles, drive),
    coilsHold: !unaided,
  };
}
