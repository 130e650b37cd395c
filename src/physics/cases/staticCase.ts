import type { Point } from '../../geometry/polygon.ts';
import { valueAtFlux } from '../equilibrium/currentProfile.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { nearbyXPoints } from '../equilibrium/topology.ts';
import { boundaryOutline, boundaryShape } from '../surfaces/boundaryShape.ts';
import { fluxSurfaces } from '../surfaces/fluxSurfaces.ts';
import { currentCentre, pressureOf, storedEnergy } from '../surfaces/globalQuantities.ts';
import { rayTracerFor } from '../surfaces/rays.ts';
import { caseEquilibrium, caseFluxMap, caseSolver } from './caseModel.ts';
import type { CaseProfile, StaticInputs } from './caseSchema.ts';
import type { Stopwatch } from './stopwatch.ts';

export interface StaticAnswer {
  topology: 'limited' | 'diverted';
  scalars: Record<string, number>;
  x_points: number[][];
  boundary: Point[];
  q_profile: { psi_n: number[]; q: number[] };
  profile_constants: { lambda: number; beta0?: number };
  profile_tables: { psi_n: number[]; pprime: number[]; ffprime: number[] };
  psi: number[][];
}

const RAYS = 180;
const Q_LEVELS = [...Array.from({ length: 19 }, (_, k) => (k + 1) / 20), 0.98];
const TABLE_LEVELS = Array.from({ length: 101 }, (_, k) => k / 100);

function profileConstants(
  profile: CaseProfile,
  { current }: Equilibrium,
  sign: number,
): StaticAnswer['profile_constants'] {
  const { pprimeScale, ffprimeScale } = current;
  if (profile.kind === 'table') return { lambda: sign * pprimeScale };
  if (profile.kind === 'beta0_ip') return { lambda: sign * pprimeScale, beta0: profile.beta0 };
  const lambda = pprimeScale + ffprimeScale;
  return { lambda: sign * lambda, beta0: pprimeScale / lambda };
}

export function solveStatic(inputs: StaticInputs, stopwatch: Stopwatch): StaticAnswer {
  const solver = caseSolver(inputs);
  stopwatch.endSetUp();
  const state = caseEquilibrium(solver, inputs);

  const { grid } = solver.domain;
  const { topology, profile, current } = state;
  const sign = Math.sign(inputs.ip);
  const tracer = rayTracerFor(solver.domain, state);
  const shape = boundaryShape(tracer, topology);
  const levels = Float64Array.from([0, ...Q_LEVELS, 1]);
  const { q, area, volume } = fluxSurfaces(tracer, state, Math.abs(inputs.r_bt), levels, RAYS);
  const centre = currentCentre(grid, state);
  const energy = storedEnergy(grid, state, shape.rGeometric);
  const xPoints = nearbyXPoints(topology);
  const tableLevels = inputs.profile.kind === 'table' ? inputs.profile.psi_n : TABLE_LEVELS;
  return {
    topology: topology.limited ? 'limited' : 'diverted',
    scalars: {
      r_axis: topology.axis.r,
      z_axis: topology.axis.z,
      psi_axis: sign * topology.axis.psi,
      psi_boundary: sign * topology.edge.psi,
      r_current: centre.r,
      z_current: centre.z,
      r_inner: shape.rInner,
      r_outer: shape.rOuter,
      z_top: shape.zTop,
      z_bottom: shape.zBottom,
      r_geo: shape.rGeometric,
      minor_radius: shape.minorRadius,
      elongation: shape.elongation,
      triangularity_upper: shape.upperTriangularity,
      triangularity_lower: shape.lowerTriangularity,
      triangularity: (shape.upperTriangularity + shape.lowerTriangularity) / 2,
      area: area[levels.length - 1],
      volume: volume[levels.length - 1],
      q_axis: q[0],
      q95: q[levels.indexOf(0.95)],
      p_axis: pressureOf(state)(0),
      thermal_energy: energy.thermalEnergy,
      beta_p: energy.betaP,
      li: energy.li,
      ...(!topology.limited && { r_xpoint: xPoints[0].r, z_xpoint: xPoints[0].z }),
    },
    x_points: xPoints.map(({ r, z, psi }) => [r, z, sign * psi]),
    boundary: boundaryOutline(tracer, topology, RAYS),
    q_profile: { psi_n: Q_LEVELS, q: Array.from(q.subarray(1, -1)) },
    profile_constants: profileConstants(inputs.profile, state, sign),
    profile_tables: {
      psi_n: tableLevels,
      pprime: tableLevels.map(
        (psiN) => sign * current.pprimeScale * valueAtFlux(profile.pprime, psiN),
      ),
      ffprime: tableLevels.map(
        (psiN) => sign * current.ffprimeScale * valueAtFlux(profile.ffprime, psiN),
      ),
    },
    psi: caseFluxMap(solver, state, sign),
  };
}
