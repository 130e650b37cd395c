import type { Frame } from '../../model/simulation/output.ts';
import { MU0 } from '../constants.ts';
import { shapeAt } from '../equilibrium/currentProfile.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { nearbyXPoints } from '../equilibrium/topology.ts';
import { PlasmaFailure } from '../errors.ts';
import { differences, dot, tabulate, total } from '../numerics/vectors.ts';
import { boundaryOutline, boundaryShape } from '../surfaces/boundaryShape.ts';
import { currentCentre, storedEnergy } from '../surfaces/globalQuantities.ts';
import { rayTracerFor } from '../surfaces/rays.ts';
import { ionDensity, thermalPressure, volumeAverage } from '../transport/profiles.ts';
import type { Plasma } from './restingPlasma.ts';
import type { Setting } from './setting.ts';

/** The mean over the step since `before`, or the steady value without one [V]. */
function coilVoltages(
  { model, input }: Setting,
  now: Equilibrium,
  before?: Equilibrium,
): Float64Array {
  const { circuits, machine } = model;
  const change = (values: (state: Equilibrium) => Float64Array): Float64Array =>
    values(now).map((value, k) => (before ? (value - values(before)[k]) / input.time_step : 0));
  const induced = circuits.linkedFlux(
    change((state) => state.currents),
    change((state) => state.coupling),
  );
  return tabulate(
    machine.circuits.length,
    (k) => induced[k] + circuits.resistance[k] * now.currents[k],
  );
}

function profilesOf(
  { equilibrium, geometry, profiles, balance }: Plasma,
  sign: number,
): Frame['profiles'] {
  const { psiN, area, volume } = geometry;
  const { profile, current, ip } = equilibrium;
  const per = (values: Float64Array, sizes: Float64Array, factor = 1): Float64Array =>
    values.map((value, k) => (factor * value) / sizes[k]);
  const onNodes = (faces: Float64Array): Float64Array =>
    psiN.map((_, k) => (faces[Math.max(k - 1, 0)] + faces[Math.min(k, faces.length - 1)]) / 2);
  return {
    te: profiles.te.slice(),
    ti: profiles.ti.slice(),
    ne: profiles.ne.slice(),
    ni: ionDensity(profiles),
    zeff: profiles.zeff.slice(),
    pressure: thermalPressure(profiles),
    q: geometry.q.slice(),
    psi_n: psiN.slice(),
    j_tor: per(differences(profiles.enclosed), area, (sign * ip) / profiles.enclosed[psiN.length]),
    j_bootstrap: per(balance.law.bootstrap, area, sign),
    pprime: psiN.map((level) => sign * current.pprimeScale * shapeAt(profile.pprime, level)),
    ffprime: psiN.map((level) => sign * current.ffprimeScale * shapeAt(profile.ffprime, level)),
    resistivity: balance.law.resistivity.slice(),
    chi_e: onNodes(balance.diffusivities.electronHeat),
    chi_i: onNodes(balance.diffusivities.ionHeat),
    heating_e: per(balance.electronHeating, volume),
    heating_i: per(balance.ionHeating, volume),
  };
}

export interface FrameContext {
  /** The vacuum field at `center` [T], of either sign. */
  toroidalField: number;
  growthRate?: number;
  /** The equilibrium one time step earlier. */
  before?: Equilibrium;
}

/** What a run reports, with the signs of its input. */
export function frameOf(
  setting: Setting,
  plasma: Plasma,
  { toroidalField, growthRate, before }: FrameContext,
): Frame {
  const { input, model } = setting;
  const { equilibrium, geometry, profiles, balance } = plasma;
  const { topology, ip, currents } = equilibrium;
  const sign = Math.sign(input.ip);
  const coils = model.machine.circuits.length;
  const tracer = rayTracerFor(model.domain, equilibrium);
  const shape = boundaryShape(tracer, topology);
  const centre = currentCentre(model.grid, equilibrium);
  const { betaP, li } = storedEnergy(model.grid, equilibrium, shape.rGeometric);
  const pressure = thermalPressure(profiles);
  const energy = 1.5 * dot(geometry.volume, pressure);
  const toroidalBeta = (2 * MU0 * volumeAverage(geometry, pressure)) / geometry.field ** 2;
  const scalars: Frame['scalars'] = {
    ip: sign * ip,
    b_tor: Math.sign(input.b_tor) * Math.abs(toroidalField),
    r_mag: topology.axis.r,
    z_mag: topology.axis.z,
    r_cur: centre.r,
    z_cur: centre.z,
    r_geo: shape.rGeometric,
    minor_radius: shape.minorRadius,
    kappa: shape.elongation,
    delta_upper: shape.upperTriangularity,
    delta_lower: shape.lowerTriangularity,
    area: total(geometry.area),
    volume: total(geometry.volume),
    diverted: topology.limited ? 0 : 1,
    psi_axis: sign * topology.axis.psi,
    psi_boundary: sign * topology.edge.psi,
    q_axis: geometry.q[0],
    q95: geometry.q95,
    beta_p: betaP,
    beta_n: (1e8 * toroidalBeta * shape.minorRadius * geometry.field) / ip,
    li,
    v_loop: sign * (balance.ohmic.resistance * ip - balance.ohmic.drive),
    i_bootstrap: sign * total(balance.law.bootstrap),
    i_passive: sign * total(currents.subarray(coils, model.circuits.count)),
    w_thermal: energy,
    tau_e: balance.conducted > 0 ? energy / balance.conducted : 0,
    p_ohmic: total(balance.ohmic.power),
    p_aux: total(balance.electronHeating) + total(balance.ionHeating),
    p_rad: balance.radiated,
    p_neutrals: balance.toNeutrals,
    p_loss: balance.conducted,
    te_axis: profiles.te[0],
    ti_axis: profiles.ti[0],
    ne_avg: volumeAverage(geometry, profiles.ne),
    particle_source: balance.particleSource,
    particle_loss: balance.particleLoss,
    b_artificial_z: sign * currents[model.field.artificialIndex('r')],
    b_artificial_r: sign * currents[model.field.artificialIndex('z')],
  };
  const overflowed = Object.entries(scalars).find(([, value]) => !Number.isFinite(value));
  if (overflowed) throw new PlasmaFailure(`${overflowed[0]} is out of the range of the model`);
  return {
    scalars,
    profiles: profilesOf(plasma, sign),
    boundary: boundaryOutline(tracer, topology, input.boundary_size),
    xPoints: nearbyXPoints(topology).map(({ r, z }) => [r, z]),
    coilCurrents: currents.slice(0, coils),
    coilVoltages: coilVoltages(setting, equilibrium, before),
    ...model.sensors.read(equilibrium, sign),
    growthRate: growthRate === undefined || growthRate === Infinity ? null : growthRate,
  };
}
