/** Where the IMAS Data Dictionary, versions 3 and 4, keeps each graph. `[]` marks an array of structures. */

const slice = 'equilibrium/time_slice[]';
const globals = `${slice}/global_quantities`;
const core = 'core_profiles/profiles_1d[]';
const summary = (path: string): string => `summary/${path}/value`;
const inSummary = (name: string): string => summary(`global_quantities/${name}`);

export const traces: Record<string, string[]> = {
  IP: [
    `${globals}/ip`,
    'magnetics/ip[]/data',
    'magnetics/method[]/ip/data',
    inSummary('ip'),
    'core_profiles/global_quantities/ip',
  ],
  VLOOP: [inSummary('v_loop'), 'core_profiles/global_quantities/v_loop'],
  Q0: [`${globals}/q_axis`],
  Q95: [`${globals}/q_95`, inSummary('q_95')],
  BETA_P: [`${globals}/beta_pol`, inSummary('beta_pol')],
  BETA_T: [`${globals}/beta_tor`, inSummary('beta_tor')],
  BETA_N: [`${globals}/beta_normal`, `${globals}/beta_tor_norm`, inSummary('beta_tor_norm')],
  LI: [`${globals}/li_3`, inSummary('li_3'), inSummary('li')],
  W: [`${globals}/energy_mhd`, inSummary('energy_mhd'), inSummary('energy_thermal')],
  TAU_E: [inSummary('tau_energy')],
  NE_AVG: [summary('line_average/n_e'), summary('volume_average/n_e')],
  BT: [
    'equilibrium/vacuum_toroidal_field/b0',
    'core_profiles/vacuum_toroidal_field/b0',
    inSummary('b0'),
  ],
  I_BS: [inSummary('current_bootstrap'), 'core_profiles/global_quantities/current_bootstrap'],
  PSI_AXIS: [`${globals}/psi_axis`, `${globals}/psi_magnetic_axis`],
  PSI_BOUNDARY: [`${globals}/psi_boundary`, `${slice}/boundary/psi`],
  PSI_SEPARATRIX: [`${slice}/boundary_separatrix/psi`],
  R_AXIS: [`${globals}/magnetic_axis/r`],
  Z_AXIS: [`${globals}/magnetic_axis/z`],
  KAPPA: [`${slice}/boundary/elongation`, summary('boundary/elongation')],
  DELTA: [`${slice}/boundary/triangularity`],
  A_MINOR: [`${slice}/boundary/minor_radius`, summary('boundary/minor_radius')],
  VOLUME: [`${globals}/volume`, inSummary('volume')],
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

const inEquilibrium = (name: string): string => `${slice}/profiles_1d/${name}`;

export const profiles: Record<string, string[]> = {
  TE: [`${core}/electrons/temperature`, 'thomson_scattering/channel[]/t_e/data'],
  NE: [
    `${core}/electrons/density`,
    `${core}/electrons/density_thermal`,
    'thomson_scattering/channel[]/n_e/data',
  ],
  TI: [`${core}/ion[]/temperature`, `${core}/t_i_average`],
  NI: [`${core}/ion[]/density`, `${core}/ion[]/density_thermal`],
  Q: [inEquilibrium('q'), `${core}/q`],
  ZEFF: [`${core}/zeff`],
  PRESSURE: [inEquilibrium('pressure'), `${core}/pressure_thermal`],
  J: [
    `${core}/j_total`,
    `${core}/j_tor`,
    `${core}/j_phi`,
    inEquilibrium('j_tor'),
    inEquilibrium('j_phi'),
  ],
  J_OHM: [`${core}/j_ohmic`],
  J_BS: [`${core}/j_bootstrap`],
  J_NI: [`${core}/j_non_inductive`],
  PSI_PROFILE: [inEquilibrium('psi'), `${core}/grid/psi`],
};

/** By the start of a profile's path, its coordinates with their labels. */
export const radialCoordinates: [start: string, path: string, label: string][] = [
  [core, `${core}/grid/rho_tor_norm`, '$\\rho_{tor}$'],
  [core, `${core}/grid/rho_pol_norm`, '$\\rho_{pol}$'],
  [slice, inEquilibrium('rho_tor_norm'), '$\\rho_{tor}$'],
  [slice, inEquilibrium('psi_norm'), '$\\psi_N$'],
  [slice, inEquilibrium('psi'), '$\\psi$'],
  ['thomson_scattering', 'thomson_scattering/channel[]/position/r', '$R$'],
  ['thomson_scattering', 'thomson_scattering/channel[]/position/z', '$Z$'],
];

export const mapRoot = `${slice}/profiles_2d[]`;
export const maps: Record<string, string[]> = { MEP: ['psi'], J_MAP: ['j_tor', 'j_phi'] };

const wall = 'wall/description_2d[]';

/** Structures with an `r` and a `z`. */
export const curves: Record<string, string[]> = {
  PBP: [
    `${slice}/boundary/outline`,
    `${slice}/boundary_separatrix/outline`,
    `${slice}/boundary/lcfs`,
  ],
  MCE: [`${globals}/magnetic_axis`],
  XP1PE: [`${slice}/boundary/x_point[]`, `${slice}/boundary_separatrix/x_point[]`],
  XP2PE: [`${slice}/boundary/x_point[]`, `${slice}/boundary_separatrix/x_point[]`],
  TCL: [`${wall}/limiter/unit[]/outline`],
  TCV: [
    `${wall}/vessel/unit[]/annular/outline_inner`,
    `${wall}/vessel/unit[]/annular/centreline`,
    `${wall}/vessel/unit[]/annular/outline_outer`,
  ],
};

/** Conductors made of elements, whose outlines are worked out from their geometry. */
export const conductors = { TCC: 'pf_active/coil[]', TCV: 'pf_passive/loop[]' };

/** By the end of a path: SI, with temperatures in eV and flux in Wb. */
const units: [end: string, unit: string][] = [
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
const unitPatterns = units.map(([end, unit]) => [new RegExp(`^(${end})$`), unit] as const);

/** The unit of the quantity at these levels of a path. */
export function dictionaryUnit(levels: string[]): string | undefined {
  const names = levels.map((level) => level.replace(/_error_(upper|lower)$/, ''));
  const name = names.findLast((level) => !/^(data|value|\*|\d+)$/.test(level)) ?? '';
  const isAngle = name === 'phi' && !names.some((level) => level.startsWith('profiles_'));
  if (isAngle || /_(validity|SHAPE|index)$/.test(name)) return undefined;
  return unitPatterns.find(([pattern]) => pattern.test(name))?.[1];
}
