/** TORAX, both before and since version 1, keeps its coordinates at the root and states no units. */
import { posix } from 'node:path';
import type { SignalItem } from '../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import { readFirst, sizeOf, type SourceArray, type SourceUnit } from '../sources/sourceArray.ts';
import { combined, transformed } from './arithmetic.ts';
import { assumed, withDimensions, withUnit } from './refine.ts';

/** A table gives the unit of each graph, and its old and new names in the file. */
type Table = Record<string, [unit: string, names: string]>;

const DENSITY_UNIT = 'm^-3';

/**
 * These totals are not in a file, and are summed from their parts. What TORAX calls radiation is
 * only that of the impurities, and its external power before version 1 includes the ohmic power.
 */
const TOTALS: Record<string, string[]> = {
  '/radiated_power': ['P_rad P_radiation_e', 'P_brems P_bremsstrahlung_e', 'P_cycl P_cyclotron_e'],
  '/auxiliary_power': [
    'P_generic_tot P_aux_generic_total',
    'P_ecrh P_ecrh_e',
    'P_icrh_tot P_icrh_total',
  ],
};

const TRACES: Table = {
  IP: ['A', 'Ip_total scalars/Ip'],
  VLOOP: ['V', 'vloop_lcfs v_loop_lcfs'],
  I_BS: ['A', 'I_bootstrap'],
  Q95: ['1', 'q95'],
  LI: ['1', 'li3'],
  BETA_P: ['1', 'beta_pol'],
  BETA_T: ['1', 'beta_tor'],
  BETA_N: ['1', 'beta_N'],
  W: ['J', 'W_thermal_tot W_thermal_total'],
  TAU_E: ['s', 'tauE tau_E'],
  NE_AVG: [DENSITY_UNIT, 'ne_line_avg n_e_line_avg'],
  NE_VOLUME: [DENSITY_UNIT, 'ne_volume_avg n_e_volume_avg'],
  BT: ['T', 'B0 B_0'],
  A_MINOR: ['m', 'Rmin a_minor'],
  P_OHM: ['W', 'P_ohmic P_ohmic_e'],
  P_AUX: ['W', 'P_aux_total auxiliary_power'],
  P_EC: ['W', 'P_ecrh P_ecrh_e'],
  P_IC: ['W', 'P_icrh_tot P_icrh_total'],
  P_RAD: ['W', 'radiated_power'],
};

const PROFILES: Table = {
  TE: ['keV', 'temp_el T_e'],
  TI: ['keV', 'temp_ion T_i'],
  NE: [DENSITY_UNIT, 'ne n_e'],
  NI: [DENSITY_UNIT, 'ni n_i'],
  Q: ['1', 'q_face q'],
  ZEFF: ['1', 'Zeff Z_eff'],
  PRESSURE: ['Pa', 'pressure_total pressure_thermal_tot_face pressure_thermal_total'],
  // Unlike that of IMAS, this total current density is the toroidal one.
  J: ['A/m^2', 'jtot j_total'],
  J_OHM: ['A/m^2', 'johm j_ohmic'],
  J_BS: ['A/m^2', 'j_bootstrap'],
  J_CD: ['A/m^2', 'external_current_source j_external'],
  PSI_PROFILE: ['Wb', 'psi'],
  PSI_N_PROFILE: ['1', 'psi_norm_face psi_norm'],
  F: ['T m', 'F'],
  PPRIME: ['Pa/Wb', 'pprime_face pprime'],
  FFPRIME: ['T^2 m^2/Wb', 'FFprime_face FFprime'],
};

const GROUPS = ['core_profiles', 'profiles', 'scalars', 'post_processed_outputs', 'geometry', ''];
const GRIDS = ['/rho_cell_norm', '/rho_face_norm', '/rho_norm'];

function findNamed(file: OpenFile, names: string): SourceArray | undefined {
  return names
    .split(' ')
    .flatMap((name) =>
      GROUPS.flatMap((group) => file.usable(posix.join('/', group, name)) ?? []),
    )[0];
}

function unitOf(source: SourceArray, file: OpenFile): SourceUnit | undefined {
  if (source.path === '/time') return assumed('s');
  if (posix.basename(source.path).startsWith('P_')) return assumed('W');
  const [text] =
    Object.values({ ...TRACES, ...PROFILES }).find(([, names]) =>
      names.split(' ').some((name) => source.path.endsWith(`/${name}`)),
    ) ?? [];
  if (text === '1') return { text };
  // Early versions count densities in multiples of a reference.
  if (text !== DENSITY_UNIT || readFirst(source) > 1e10) return assumed(text);
  const reference = findNamed(file, 'nref n_ref density_reference');
  return assumed(
    `${reference ? readFirst(reference).toExponential().replace('+', '') : '1e20'} m^-3`,
  );
}

/** A sink is negative in a file, and a lost power is positive in a graph, so magnitudes are summed. */
function totalOf(path: string, file: OpenFile): SourceArray | undefined {
  const [first, ...others] = (TOTALS[path] ?? []).flatMap((names) => findNamed(file, names) ?? []);
  if (!first) return undefined;
  const total = others.reduce(
    (sum, part) => combined(sum, part, (power, more) => power + Math.abs(more)),
    transformed(first, Math.abs),
  );
  return { ...total, path };
}

const gridOf = (source: SourceArray, file: OpenFile): string | undefined =>
  GRIDS.find((path) => {
    const grid = file.usable(path);
    return grid && sizeOf(grid) === source.shape[1];
  });

export const torax: Layout = {
  name: 'TORAX',
  matches: (container) =>
    ['/time', '/rho_cell_norm', '/rho_face_norm'].every((path) => container.entry(path)),
  refine(source, file) {
    const measured = withUnit(source, () => unitOf(source, file));
    if (source.shape.length !== 2) return measured;
    return withDimensions(measured, () => [
      { scale: '/time' },
      { scale: gridOf(source, file), label: 'rho' },
    ]);
  },
  derive: totalOf,
  *propose(file): Iterable<Proposal> {
    for (const [graph, [, names]] of Object.entries({ ...TRACES, ...PROFILES })) {
      const source = findNamed(file, names);
      if (!source) continue;
      const items: SignalItem[] = [
        { variable: 'time', source: '/time' },
        { variable: 'value', source: source.path },
      ];
      if (graph in PROFILES) {
        const grid = gridOf(source, file);
        if (!grid) continue;
        items.push({ variable: 'radial', source: grid, label: COORDINATE_LABELS.rho_tor });
      }
      yield { graph, items };
    }
  },
};
