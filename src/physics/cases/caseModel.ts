import { ConductorField } from '../conductors/conductorField.ts';
import type { Conductor } from '../conductors/conductor.ts';
import {
  type CurrentProfile,
  fluxFunctionOf,
  tabulatedProfile,
} from '../equilibrium/currentProfile.ts';
import { type Equilibrium, EquilibriumSolver } from '../equilibrium/solver.ts';
import { staticEquilibrium } from '../equilibrium/staticEquilibrium.ts';
import { MU0 } from '../constants.ts';
import { Domain } from '../grid/domain.ts';
import { createGrid } from '../grid/grid.ts';
import type { CaseProfile, StaticInputs } from './caseSchema.ts';

interface Loop {
  name?: string;
  resistance?: number;
  filaments: number[][];
}

/**
 * The conductors of a case: its circuits, and then its passives. Its filaments are thin rings,
 * whose core only keeps ψ finite on the ring.
 */
export function caseConductors({
  circuits,
  passives = [],
}: {
  circuits: Loop[];
  passives?: Loop[];
}): Conductor[] {
  return [...circuits, ...passives].map(({ name = '', resistance = 0, filaments }) => ({
    name,
    resistance,
    filaments: filaments.map(([r, z, dr, dz, turns]) => ({ r, z, dr, dz, turns, core: 1e-5 * r })),
  }));
}

/**
 * The current profile of a case. An `axisPressure` [Pa] sets the size of p′, in place of the
 * profile's own parameter.
 */
export function caseProfile(profile: CaseProfile, axisPressure?: number): CurrentProfile {
  if (profile.kind === 'table') {
    return { ...tabulatedProfile(profile.psi_n, profile.pprime, profile.ffprime), axisPressure };
  }
  const { alpha_m, alpha_n, r0 } = profile;
  const shape = fluxFunctionOf((psiN) => (1 - psiN ** alpha_m) ** alpha_n);
  const weighted = (pressure: number, poloidal: number): CurrentProfile => ({
    pprime: shape.map((s) => (pressure * s) / r0),
    ffprime: shape.map((s) => poloidal * MU0 * r0 * s),
  });
  if (profile.kind === 'paxis_ip') axisPressure ??= profile.p_axis;
  else if (axisPressure === undefined) return weighted(profile.beta0, 1 - profile.beta0);
  return { ...weighted(1, 1), axisPressure };
}

export function caseSolver(inputs: StaticInputs): EquilibriumSolver {
  const { r_min: rMin, r_max: rMax, z_min: zMin, z_max: zMax, nr, nz } = inputs.grid;
  const domain = new Domain(createGrid({ rMin, rMax, zMin, zMax }, nr, nz), inputs.limiter);
  return new EquilibriumSolver(domain, new ConductorField(domain, caseConductors(inputs)));
}

/**
 * The equilibrium of a case. If `ip` is negative it is solved with every current reversed, which
 * only reverses ψ.
 */
export function caseEquilibrium(solver: EquilibriumSolver, inputs: StaticInputs): Equilibrium {
  const { circuits, passives = [], ip } = inputs;
  const currents = new Float64Array(solver.field.size);
  currents.set([...circuits, ...passives].map(({ current }) => Math.sign(ip) * current));
  const profile = caseProfile(inputs.profile);
  return staticEquilibrium(solver, { profile, ip: Math.abs(ip), currents, hint: inputs.axis_hint });
}

/** The flux map of a case, as psi[i][j] at (Rᵢ, Zⱼ), with the sign of the case's current. */
export function caseFluxMap(
  solver: EquilibriumSolver,
  state: Equilibrium,
  sign: number,
): number[][] {
  const { nr, nz } = solver.domain.grid;
  const psi = solver.fluxMap(state);
  return Array.from({ length: nr }, (_, i) =>
    Array.from(psi.subarray(i * nz, (i + 1) * nz), (value) => sign * value),
  );
}
