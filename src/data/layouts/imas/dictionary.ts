/**
 * These tables say where versions 3 and 4 of the IMAS Data Dictionary keep each graph, with the
 * better path first. `[]` marks an array of structures.
 */

const SLICE = 'equilibrium/time_slice[]';
const GLOBALS = `${SLICE}/global_quantities`;
const CORE = 'core_profiles/profiles_1d[]';
const summary = (path: string): string => `summary/${path}/value`;
const inSummary = (name: string): string => summary(`global_quantities/${name}`);

export const TRACES: Record<string, string[]> = {
  IP: [
    `${GLOBALS}/ip`,
    'magnetics/ip[]/data',
    'magnetics/method[]/ip/data',
    inSummary('ip'),
    'core_profiles/global_quantities/ip',
  ],
  VLOOP: [inSummary('v_loop'), 'core_profiles/global_quantities/v_loop'],
  Q0: [`${GLOBALS}/q_axis`],
  Q95: [`${GLOBALS}/q_95`, inSummary('q_95')],
  BETA_P: [`${GLOBALS}/beta_pol`, inSummary('beta_pol')],
  BETA_T: [`${GLOBALS}/beta_tor`, inSummary('beta_tor')],
  BETA_N: [`${GLOBALS}/beta_normal`, `${GLOBALS}/beta_tor_norm`, inSummary('beta_tor_norm')],
  LI: [`${GLOBALS}/li_3`, inSummary('li_3'), inSummary('li')],
  W: [`${GLOBALS}/energy_mhd`, inSummary('energy_mhd'), inSummary('energy_thermal')],
  TAU_E: [inSummary('tau_energy')],
  NE_AVG: [summary('line_average/n_e'), summary('volume_average/n_e')],
  BT: [
    'equilibrium/vacuum_toroidal_field/b0',
    'core_profiles/vacuum_toroidal_field/b0',
    inSummary('b0'),
  ],
  I_BS: [inSummary('current_bootstrap'), 'core_profiles/global_quantities/current_bootstrap'],
  PSI_AXIS: [`${GLOBALS}/psi_axis`, `${GLOBALS}/psi_magnetic_axis`],
  PSI_BOUNDARY: [`${GLOBALS}/psi_boundary`, `${SLICE}/boundary/psi`],
  PSI_SEPARATRIX: [`${SLICE}/boundary_separatrix/psi`],
  R_AXIS: [`${GLOBALS}/magnetic_axis/r`],
  Z_AXIS: [`${GLOBALS}/magnetic_axis/z`],
  KAPPA: [`${SLICE}/boundary/elongation`, summary('boundary/elongation')],
  DELTA: [`${SLICE}/boundary/triangularity`],
  A_MINOR: [`${SLICE}/boundary/minor_radius`, summary('boundary/minor_radius')],
  VOLUME: [`${GLOBALS}/volume`, inSummary('volume')],
  P_OHM: [inSummary('power_ohm')],
  P_RAD: [inSummary('power_radiated')],
  P_AUX: [summary('heating_current_drive/power_additional')],
  P_NBI: ['nbi/unit[]/power_launched/data', summary('heating_current_drive/power_launched_nbi')],
  P_EC: [
    'ec_launchers/beam[]/power_launched/data',
    summary('heating_current_drive/power_launched_ec'),
  ],
  P_IC: [
    'ic_antennas/antenna[]/power_launched/data',
    summary('heating_current_drive/power_launched_ic'),
  ],
  COIL_CURRENTS: ['pf_active/coil[]/current/data'],
  COIL_VOLTAGES: ['pf_active/coil[]/voltage/data'],
  PASSIVE_CURRENTS: ['pf_passive/loop[]/current'],
  PROBES: ['magnetics/b_field_pol_probe[]/field/data', 'magnetics/bpol_probe[]/field/data'],
  FLUX_LOOPS: ['magnetics/flux_loop[]/flux/data'],
  DIAMAGNETIC_FLUX: ['magnetics/diamagnetic_flux[]/data'],
};

const inEquilibrium = (name: string): string => `${SLICE}/profiles_1d/${name}`;

export const PROFILES: Record<string, string[]> = {
  TE: [`${CORE}/electrons/temperature`, 'thomson_scattering/channel[]/t_e/data'],
  NE: [
    `${CORE}/electrons/density`,
    `${CORE}/electrons/density_thermal`,
    'thomson_scattering/channel[]/n_e/data',
  ],
  TI: [`${CORE}/ion[]/temperature`, `${CORE}/t_i_average`],
  NI: [`${CORE}/ion[]/density`, `${CORE}/ion[]/density_thermal`],
  Q: [inEquilibrium('q'), `${CORE}/q`],
  ZEFF: [`${CORE}/zeff`],
  PRESSURE: [inEquilibrium('pressure'), `${CORE}/pressure_thermal`],
  J: [
    `${CORE}/j_total`,
    `${CORE}/j_tor`,
    `${CORE}/j_phi`,
    inEquilibrium('j_tor'),
    inEquilibrium('j_phi'),
  ],
  J_OHM: [`${CORE}/j_ohmic`],
  J_BS: [`${CORE}/j_bootstrap`],
  J_NI: [`${CORE}/j_non_inductive`],
  PSI_PROFILE: [inEquilibrium('psi'), `${CORE}/grid/psi`],
};

/** A profile whose path begins with `start` can be drawn against this coordinate. */
export const RADIAL_COORDINATES: [start: string, path: string, label: string][] = [
  [CORE, `${CORE}/grid/rho_tor_norm`, '$\\rho_{tor}$'],
  [CORE, `${CORE}/grid/rho_pol_norm`, '$\\rho_{pol}$'],
  [SLICE, inEquilibrium('rho_tor_norm'), '$\\rho_{tor}$'],
  [SLICE, inEquilibrium('psi_norm'), '$\\psi_N$'],
  [SLICE, inEquilibrium('psi'), '$\\psi$'],
  ['thomson_scattering', 'thomson_scattering/channel[]/position/r', '$R$'],
  ['thomson_scattering', 'thomson_scattering/channel[]/position/z', '$Z$'],
];

export const MAP_ROOT = `${SLICE}/profiles_2d[]`;
export const MAPS: Record<string, string[]> = { MEP: ['psi'], J_MAP: ['j_tor', 'j_phi'] };

const WALL = 'wall/description_2d[]';

/** Each of these structures has an `r` and a `z`. */
export const CURVES: Record<string, string[]> = {
  PBP: [
    `${SLICE}/boundary/outline`,
    `${SLICE}/boundary_separatrix/outline`,
    `${SLICE}/boundary/lcfs`,
  ],
  MCE: [`${GLOBALS}/magnetic_axis`],
  XP1PE: [`${SLICE}/boundary/x_point[]`, `${SLICE}/boundary_separatrix/x_point[]`],
  XP2PE: [`${SLICE}/boundary/x_point[]`, `${SLICE}/boundary_separatrix/x_point[]`],
  TCL: [`${WALL}/limiter/unit[]/outline`],
  TCV: [
    `${WALL}/vessel/unit[]/annular/outline_inner`,
    `${WALL}/vessel/unit[]/annular/centreline`,
    `${WALL}/vessel/unit[]/annular/outline_outer`,
  ],
};

/** These conductors are made of elements, whose outlines are worked out from their geometry. */
export const CONDUCTORS = { TCC: 'pf_active/coil[]', TCV: 'pf_passive/loop[]' };

/** The end of a path tells its unit. Units are SI, with temperatures in eV and flux in Wb. */
const UNITS: [end: string, unit: string][] = [
  ['time', 's'],
  ['tau_energy', 's'],
  ['r|z|dim1|dim2|minor_radius|width|height|rho_tor|r0|r_inboard|r_outboard', 'm'],
  ['ip|current|current_bootstrap', 'A'],
  ['v_loop|voltage', 'V'],
  ['psi|psi_axis|psi_magnetic_axis|psi_boundary|flux|diamagnetic_flux|phi', 'Wb'],
  ['temperature|t_e|t_i|t_i_average', 'eV'],
  ['density\\w*|n_e|n_i', 'm^-3'],
  ['pressure\\w*', 'Pa'],
  ['j_\\w+', 'A/m^2'],
  ['b0|field|b_field_\\w+', 'T'],
  ['energy_\\w+', 'J'],
  ['power_\\w+', 'W'],
  ['volume', 'm^3'],
  ['area|surface', 'm^2'],
  ['q|q_axis|q_95|beta_\\w+|li|li_3|zeff|elongation|triangularity\\w*|\\w+_norm', '1'],
];
const UNIT_PATTERNS = UNITS.map(([end, unit]) => [new RegExp(`^(${end})$`), unit] as const);

/** Returns the unit of the quantity whose path has these levels. */
export function dictionaryUnit(levels: string[]): string | undefined {
  const names = levels.map((level) => level.replace(/_error_(upper|lower)$/, ''));
  const name = names.findLast((level) => !/^(data|value|\*|\d+)$/.test(level)) ?? '';
  const isAngle = name === 'phi' && !names.some((level) => level.startsWith('profiles_'));
  if (isAngle || /_(validity|SHAPE|index)$/.test(name)) return undefined;
  return UNIT_PATTERNS.find(([pattern]) => pattern.test(name))?.[1];
}
