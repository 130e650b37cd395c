/**
 * Most IMAS files state no units, since the Dictionary fixes them. A last name alone does not tell
 * one: `flux` is in Wb for a loop and in W/m² for heat, and `r` is also a component of a vector. So
 * each rule names the places where it is sure, and any other path has no known unit.
 */

/** A rule gives a unit, the last names that have it, and what the path before them must end with. */
type Rule = [unit: string, names: string, within?: string];

const IN_EQUILIBRIUM = '^equilibrium/time_slice/(profiles_[12]d|global_quantities)';
const IN_PROFILES = '^(core|edge|plasma)_profiles/profiles_[12]d';
const SPECIES = `${IN_PROFILES}(/(electrons|ion|neutral))?(/state)?`;
const TRANSPORT = '^core_transport/model/profiles_1d/.+';
const IN_SOURCES = '^core_sources/source';
const SIGNALS = '^(pf_active|pf_passive|magnetics|tf|coils_non_axisymmetric)/.+';
const POINTS = '/(?!velocity)\\w*(position|point|centre|outline|axis|origin)\\w*';
const SHAPES = '/(lcfs|node|levelset|gap|rectangle|oblique|arcs_of_circle|annulus)';
const MESHES = '/(profiles_2d|coordinate_system)';

const RULES: Rule[] = [
  ['s', 'time time_measurement latency tau_energy tau_resistive'],
  ['m', 'r z', `${POINTS}|${SHAPES}|${MESHES}`],
  ['m', 'r0 rho_tor minor_radius r_inboard r_outboard geometric_axis_[rz] magnetic_axis_[rz]'],
  ['m', 'width height thickness radius radius_inner radius_outer length_(alpha|beta|pol)'],
  ['m', 'distance_separatrix_midplane'],
  ['m^2', 'area surface'],
  ['m^3', 'volume'],
  ['rad', 'phi', '/(position|\\w+_point|centre)'],
  ['rad', 'poloidal_angle toroidal_angle'],
  ['rad', 'alpha beta', '/oblique'],

  ['1', 'rho_tor_norm rho_pol_norm psi_norm q q_axis q_95 magnetic_shear zeff li li_3'],
  ['1', 'beta_(pol|tor|normal|tor_norm)(_mhd)? elongation(_upper|_lower)? trapped_fraction'],
  ['1', 'triangularity(_upper|_lower)? squareness_\\w+'],

  ['A', 'ip current_(bootstrap|non_inductive|ohm)'],
  ['A', 'current', SIGNALS],
  ['V', 'voltage v_loop v_external'],
  ['ohm', 'resistance plasma_resistance'],
  ['ohm m', 'resistivity'],
  [
    'A/m^2',
    'j_(tor|phi|total|parallel|ohmic|bootstrap|non_inductive)',
    `${IN_EQUILIBRIUM}|${IN_PROFILES}`,
  ],
  ['S/m', 'conductivity_parallel'],
  ['V/m', 'e_field_parallel'],
  ['V/m', 'radial parallel toroidal poloidal diamagnetic', '/e_field'],

  ['Wb', 'psi', '^equilibrium/.+|/grid(_[dv]|_flux)?|^summary/.+'],
  ['Wb', 'psi_(axis|magnetic_axis|boundary|external_average) diamagnetic_flux'],
  ['Wb', 'phi', IN_EQUILIBRIUM],
  ['Wb', 'flux', '^magnetics/flux_loop'],
  ['T', 'b0'],
  ['T', 'b_field_(r|z|tor|phi|average|min|max)', '^equilibrium/.+'],
  ['T', 'field', '^magnetics/\\w+_probe'],
  ['T m', 'b_field_(tor|phi)_vacuum_r'],
  ['T m', 'f', IN_EQUILIBRIUM],
  ['Pa/Wb', 'dpressure_dpsi'],
  ['T^2 m^2/Wb', 'f_df_dpsi'],
  ['m^3/Wb', 'dvolume_dpsi'],
  ['m^2/Wb', 'darea_dpsi'],

  ['eV', 't_e t_i t_i_average t_e_volume_average'],
  ['eV', 'temperature', SPECIES],
  ['K', 'temperature', '^pf_active/coil'],
  ['m^-3', 'n_e n_i_total n_i_thermal_total n_e_volume_average n_e_line_average'],
  ['m^-3', 'density(_thermal|_fast)?', SPECIES],
  ['m^-3', '\\w+', '^summary/.+/n_i'],
  ['m^-2', 'n_e_line', '^interferometer/channel'],
  ['Pa', 'pressure\\w*', `${SPECIES}|${IN_EQUILIBRIUM}`],
  ['m/s', 'velocity_(tor|pol)'],
  ['m/s', 'radial parallel toroidal poloidal diamagnetic', '/velocity'],
  ['J', 'w_mhd energy_\\w+', '/global_quantities'],

  ['W', 'power power_launched'],
  ['W', 'power_\\w+', '^summary/(global_quantities|heating_current_drive)'],
  ['W', 'power_radiated_(total|inside_lcfs)'],
  ['W/m^3', 'energy total_ion_energy', `${IN_SOURCES}/profiles_1d(/\\w+)*`],
  ['W/m^2', 'flux', `${TRANSPORT}energy`],
  ['m^-2 s^-1', 'flux', `${TRANSPORT}particles`],
  ['m^2/s', 'd', TRANSPORT],
  ['m/s', 'v', TRANSPORT],
];

/** Whatever a rule says, these paths are normalised, or hold numbers of no one unit. */
const EXCLUDED =
  /^(gyrokinetics|amns_data|transport_solver_numerics|pulse_schedule)|(_validity|_ratio|laser\/area)$/;

const PATTERNS = RULES.map(([unit, names, within = '']) => ({
  unit,
  pattern: new RegExp(`(${within})/(${names.replaceAll(' ', '|')})$`),
}));

/** Returns the unit of a path such as `magnetics/flux_loop/flux/data`, where it is sure. */
export function dictionaryUnit(path: string): string | undefined {
  const quantity = path.replace(/_error_(upper|lower)$/, '').replace(/\/(data|value)$/, '');
  if (EXCLUDED.test(quantity) || /_(error_index|SHAPE)$/.test(quantity)) return undefined;
  return PATTERNS.find(({ pattern }) => pattern.test(quantity))?.unit;
}
