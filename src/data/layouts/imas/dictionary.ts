/**
 * These tables say where versions 3 and 4 of the IMAS Data Dictionary keep each graph, with the
 * better path first. `[]` marks an array of structures. `computed.ts` supplies the paths that the
 * Dictionary lacks.
 */
import type { CoordinateKind } from '../../mapping/vocabulary.ts';

/** The IDSs that graphs are taken from. The first one that states a version decides the COCOS. */
export const IDS_NAMES = `equilibrium core_profiles summary magnetics pf_active pf_passive tf wall
  thomson_scattering charge_exchange bolometer nbi ec_launchers ic_antennas`.split(/\s+/);

export const SLICE = 'equilibrium/time_slice[]';
export const GLOBALS = `${SLICE}/global_quantities`;
export const MAP_ROOT = `${SLICE}/profiles_2d[]`;
const CORE = 'core_profiles/profiles_1d[]';
const TREE = `${SLICE}/contour_tree`;
const summary = (path: string): string => `summary/${path}/value`;
const inSummary = (name: string): string => summary(`global_quantities/${name}`);
const inCore = (name: string): string => `core_profiles/global_quantities/${name}`;
const heating = (name: string): string => summary(`heating_current_drive/${name}`);
const inEquilibrium = (name: string): string => `${SLICE}/profiles_1d/${name}`;

export const TRACES: Record<string, string[]> = {
  IP: [
    `${GLOBALS}/ip`,
    'magnetics/ip[]/data',
    'magnetics/method[]/ip/data',
    inSummary('ip'),
    inCore('ip'),
  ],
  VLOOP: [inSummary('v_loop'), inCore('v_loop')],
  V_RESISTIVE: [`${GLOBALS}/v_resistive`],
  RESISTANCE: [`${GLOBALS}/plasma_resistance`, inSummary('resistance')],
  Q0: [`${GLOBALS}/q_axis`, summary('local/magnetic_axis/q')],
  Q95: [`${GLOBALS}/q_95`, inSummary('q_95')],
  BETA_P: [
    `${GLOBALS}/beta_pol`,
    inSummary('beta_pol'),
    inSummary('beta_pol_mhd'),
    inCore('beta_pol'),
  ],
  BETA_T: [
    `${GLOBALS}/beta_tor`,
    inSummary('beta_tor'),
    inSummary('beta_tor_mhd'),
    inCore('beta_tor'),
  ],
  BETA_N: [
    `${GLOBALS}/beta_normal`,
    `${GLOBALS}/beta_tor_norm`,
    inSummary('beta_tor_norm'),
    inSummary('beta_tor_norm_mhd'),
    inCore('beta_tor_norm'),
  ],
  // The summary's li is defined as li(3) too.
  LI: [`${GLOBALS}/li_3`, inSummary('li_3'), inSummary('li'), inCore('li_3')],
  W: [
    `${GLOBALS}/energy_mhd`,
    `${GLOBALS}/w_mhd`,
    inSummary('energy_mhd'),
    inSummary('energy_total'),
    inSummary('energy_thermal'),
  ],
  TAU_E: [inSummary('tau_energy')],
  NE_AVG: [summary('line_average/n_e')],
  NE_VOLUME: [summary('volume_average/n_e'), inCore('n_e_volume_average')],
  TE_AXIS: [summary('local/magnetic_axis/t_e')],
  TI_AXIS: [summary('local/magnetic_axis/t_i_average')],
  BT: [
    'equilibrium/vacuum_toroidal_field/b0',
    'core_profiles/vacuum_toroidal_field/b0',
    inSummary('b0'),
    'tf/b_field_tor_vacuum_r/b0',
    'tf/b_field_phi_vacuum_r/b0',
  ],
  RBT: [
    'tf/b_field_tor_vacuum_r/data',
    'tf/b_field_phi_vacuum_r/data',
    'equilibrium/vacuum_toroidal_field/r0_b0',
    'core_profiles/vacuum_toroidal_field/r0_b0',
  ],
  I_BS: [inSummary('current_bootstrap'), inCore('current_bootstrap')],
  PSI_AXIS: [`${GLOBALS}/psi_axis`, `${GLOBALS}/psi_magnetic_axis`],
  PSI_BOUNDARY: [`${GLOBALS}/psi_boundary`, `${SLICE}/boundary/psi`],
  PSI_SEPARATRIX: [`${SLICE}/boundary_separatrix/psi`],
  R_AXIS: [
    `${GLOBALS}/magnetic_axis/r`,
    `${TREE}/magnetic_axis/r`,
    summary('boundary/magnetic_axis_r'),
  ],
  Z_AXIS: [
    `${GLOBALS}/magnetic_axis/z`,
    `${TREE}/magnetic_axis/z`,
    summary('boundary/magnetic_axis_z'),
  ],
  R_CENTROID: [`${GLOBALS}/current_centre/r`],
  Z_CENTROID: [`${GLOBALS}/current_centre/z`],
  R_GEO: [`${SLICE}/boundary/geometric_axis/r`, summary('boundary/geometric_axis_r')],
  KAPPA: [`${SLICE}/boundary/elongation`, summary('boundary/elongation')],
  DELTA: [`${SLICE}/boundary/triangularity`, summary('boundary/triangularity')],
  A_MINOR: [`${SLICE}/boundary/minor_radius`, summary('boundary/minor_radius')],
  VOLUME: [`${GLOBALS}/volume`, inSummary('volume')],
  PLASMA_AREA: [`${GLOBALS}/area`],
  DIVERTED: [
    `${SLICE}/boundary/type`,
    `${SLICE}/boundary_separatrix/type`,
    summary('boundary/diverted'),
  ],
  P_OHM: [inSummary('power_ohm')],
  P_RAD: [inSummary('power_radiated'), 'bolometer/power_radiated_total'],
  P_CONDUCTED: [inSummary('power_loss')],
  P_AUX: [heating('power_additional')],
  P_NBI: ['nbi/unit[]/power_launched/data', heating('power_launched_nbi'), heating('power_nbi')],
  P_EC: [
    'ec_launchers/beam[]/power_launched/data',
    heating('power_launched_ec'),
    heating('power_ec'),
  ],
  P_IC: [
    'ic_antennas/antenna[]/power_launched/data',
    heating('power_launched_ic'),
    heating('power_ic'),
  ],
  COIL_CURRENTS: ['pf_active/coil[]/current/data', 'pf_active/circuit[]/current/data'],
  COIL_VOLTAGES: ['pf_active/coil[]/voltage/data', 'pf_active/circuit[]/voltage/data'],
  PASSIVE_CURRENTS: ['pf_passive/loop[]/current'],
  PROBES: ['magnetics/b_field_pol_probe[]/field/data', 'magnetics/bpol_probe[]/field/data'],
  FLUX_LOOPS: ['magnetics/flux_loop[]/flux/data'],
  DIAMAGNETIC_FLUX: ['magnetics/diamagnetic_flux[]/data'],
};

export const PROFILES: Record<string, string[]> = {
  TE: [`${CORE}/electrons/temperature`],
  NE: [`${CORE}/electrons/density`, `${CORE}/electrons/density_thermal`],
  TI: [`${CORE}/ion[]/temperature`, `${CORE}/t_i_average`],
  NI: [`${CORE}/ion[]/density`, `${CORE}/ion[]/density_thermal`],
  Q: [inEquilibrium('q'), `${CORE}/q`],
  ZEFF: [`${CORE}/zeff`],
  PRESSURE: [inEquilibrium('pressure'), `${CORE}/pressure_thermal`],
  J: [`${CORE}/j_tor`, `${CORE}/j_phi`, inEquilibrium('j_tor'), inEquilibrium('j_phi')],
  J_PARALLEL: [`${CORE}/j_total`, inEquilibrium('j_parallel')],
  J_OHM: [`${CORE}/j_ohmic`],
  J_BS: [`${CORE}/j_bootstrap`],
  J_NI: [`${CORE}/j_non_inductive`],
  PSI_PROFILE: [inEquilibrium('psi'), `${CORE}/grid/psi`],
  PSI_N_PROFILE: [inEquilibrium('psi_norm'), `${CORE}/grid/psi_norm`],
  RESISTIVITY: [`${CORE}/resistivity_parallel`],
  F: [inEquilibrium('f')],
  PPRIME: [inEquilibrium('dpressure_dpsi')],
  FFPRIME: [inEquilibrium('f_df_dpsi')],
};

/** These diagnostics have a signal in each channel, and the channels together make a profile. */
export const CHANNEL_PROFILES: Record<string, string[]> = {
  TE: ['thomson_scattering/channel[]/t_e'],
  NE: ['thomson_scattering/channel[]/n_e'],
  TI: ['charge_exchange/channel[]/t_i_average'],
};

const COUPLED = 'It is the power that is coupled to the plasma, and not the launched power.';

/** These paths are near their graph's quantity and are not it, so they are only suggested. */
export const OTHER_QUANTITIES: Record<string, string> = {
  [heating('power_nbi')]: COUPLED,
  [heating('power_ec')]: COUPLED,
  [heating('power_ic')]: COUPLED,
};

/** A thermal part is the whole only in a file that has no fast particles in these paths. */
export const FAST_PARTS: Record<string, string[]> = {
  [inSummary('energy_thermal')]: [
    inSummary('energy_fast_perpendicular'),
    inSummary('energy_fast_parallel'),
    `${CORE}/ion[]/pressure_fast_perpendicular`,
  ],
  [`${CORE}/pressure_thermal`]: [
    `${CORE}/ion[]/pressure_fast_perpendicular`,
    `${CORE}/ion[]/density_fast`,
  ],
  [`${CORE}/electrons/density_thermal`]: [`${CORE}/electrons/density_fast`],
};

/** A profile within the array `slices` can be drawn against this coordinate. */
export const RADIAL_COORDINATES: [slices: string, path: string, kind: CoordinateKind | 'psi'][] = [
  [CORE, `${CORE}/grid/rho_tor_norm`, 'rho_tor'],
  [CORE, `${CORE}/grid/rho_pol_norm`, 'rho_pol'],
  [CORE, `${CORE}/grid/psi_norm`, 'psi_n'],
  [CORE, `${CORE}/grid/psi`, 'psi'],
  [SLICE, inEquilibrium('rho_tor_norm'), 'rho_tor'],
  [SLICE, inEquilibrium('psi_norm'), 'psi_n'],
  [SLICE, inEquilibrium('psi'), 'psi'],
];

export const MAPS: Record<string, string[]> = { MEP: ['psi'], J_MAP: ['j_tor', 'j_phi'] };

/** Each of these structures has an `r` and a `z`. A number in brackets picks one member. */
export const CURVES: Record<string, [name: string, ...paths: string[]]> = {
  PBP: [
    'boundary',
    `${SLICE}/boundary/outline`,
    `${SLICE}/boundary_separatrix/outline`,
    `${SLICE}/boundary/lcfs`,
  ],
  TCL: ['limiter', 'wall/limiter'],
  TCV: ['vessel', 'wall/vessel', 'pf_passive/outlines'],
  TCC: ['coils', 'pf_active/outlines'],
  MCE: ['magnetic_axis', `${GLOBALS}/magnetic_axis`, `${TREE}/magnetic_axis`],
  XP1PE: [
    'x_point',
    `${SLICE}/boundary/x_point[0]`,
    `${SLICE}/boundary_separatrix/x_point[0]`,
    `${TREE}/x_point_1`,
  ],
  XP2PE: [
    'x_point',
    `${SLICE}/boundary/x_point[1]`,
    `${SLICE}/boundary_separatrix/x_point[1]`,
    `${SLICE}/boundary_secondary_separatrix/x_point[0]`,
    `${TREE}/x_point_2`,
  ],
  CONTACT_POINT: [
    'active_limiter_point',
    `${SLICE}/boundary/active_limiter_point`,
    `${SLICE}/boundary_separatrix/active_limiter_point`,
  ],
};
