/** Maps the output of our own simulations and reconstructions, which `output/contents.ts` describes. */
import { sourceGraphKey } from '../../model/graphs/catalogue.ts';
import type { DataAxis } from '../../model/graphs/kinds.ts';
import { errorName, measuredName } from '../../physics/reconstruction/outputs.ts';
import { powerName, targetName } from '../../physics/run/outputs.ts';
import { SOURCES } from '../../physics/transport/sources/registry.ts';
import { ownMagnetics } from '../magnetics/own.ts';
import type { SignalItem, SignalPart } from '../mapping/apiItems.ts';
import { SOFTWARE } from '../output/contents.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import { firstKnown } from '../sources/sourceArray.ts';
import { deriveOutput, trueSignName } from './separatrixDerived.ts';

const TRACES = {
  IP: 'ip',
  VLOOP: 'v_surface',
  V_RESISTIVE: 'v_loop',
  Q0: 'q_axis',
  Q95: 'q95',
  BETA_P: 'beta_p',
  BETA_T: 'beta_t',
  BETA_N: 'beta_n',
  LI: 'li',
  W: 'w_thermal',
  TAU_E: 'tau_e',
  NE_AVG: 'ne_line',
  NE_VOLUME: 'ne_avg',
  BT: 'b_tor',
  RBT: 'r_bt',
  I_BS: 'i_bootstrap',
  PSI_AXIS: 'psi_axis',
  PSI_BOUNDARY: 'psi_boundary',
  R_AXIS: 'r_mag',
  Z_AXIS: 'z_mag',
  KAPPA: 'kappa',
  DELTA: 'delta_upper delta_lower',
  A_MINOR: 'minor_radius',
  VOLUME: 'volume',
  DIVERTED: 'diverted',
  GROWTH_RATE: 'growth_rate',
  P_OHM: 'p_ohmic',
  ...Object.fromEntries(SOURCES.map(({ name }) => [sourceGraphKey(name), powerName(name)])),
  P_RAD: 'p_rad',
  P_FUSION: 'p_fusion',
  Q_FUSION: 'q_fusion',
  P_LH: 'p_lh',
  H98: 'h98',
  H_MODE: 'h_mode',
  I_CD: 'i_driven',
  PASSIVE_CURRENTS: 'i_passive',
  F_GREENWALD: 'f_greenwald',
  FLUX_CONSUMED: 'flux_consumed',
  FLUX_IMPOSED: 'flux_imposed',
  GAPS: 'gap_inner gap_outer gap_top gap_bottom',
  STRIKE_R: 'strike_inner_r strike_outer_r',
  STRIKE_Z: 'strike_inner_z strike_outer_z',
  TE_AXIS: 'te_axis',
  TI_AXIS: 'ti_axis',
  PARTICLE_SOURCE: 'particle_source',
  PARTICLE_LOSS: 'particle_loss',
  R_CENTROID: 'r_cur',
  Z_CENTROID: 'z_cur',
  R_GEO: 'r_geo',
  PLASMA_AREA: 'area',
  B_ARTIFICIAL_Z: 'b_artificial_z',
  B_ARTIFICIAL_R: 'b_artificial_r',
  P_CONDUCTED: 'p_loss',
  BETA_P_LI: 'beta_p_li',
  CHI_SQUARED: 'chi_squared',
};
const FAMILIES = {
  COIL_CURRENTS: 'coil_currents',
  COIL_VOLTAGES: 'coil_voltages',
  PROBES: 'probes',
  FLUX_LOOPS: 'loops',
};
const PROFILES = {
  TE: 'te',
  TI: 'ti',
  NE: 'ne',
  NI: 'ni',
  ZEFF: 'zeff',
  PRESSURE: 'pressure',
  Q: 'q',
  J: 'j_tor',
  J_BS: 'j_bootstrap',
  J_CD: 'j_driven',
  PSI_N_PROFILE: 'psi_n',
  PPRIME: 'pprime',
  FFPRIME: 'ffprime',
  RESISTIVITY: 'resistivity',
  CHI_E: 'chi_e',
  CHI_I: 'chi_i',
  HEATING_E: 'heating_e',
  HEATING_I: 'heating_i',
  F: 'f',
};

/** `#` stands for `r` and `z`. */
const CURVES: Record<string, [path: string, name: string, axes: DataAxis[]]> = {
  PBP: ['boundary_#', 'boundary', ['time', 'point']],
  MCE: ['#_mag', 'magnetic axis', ['time']],
  XP1PE: ['xpoint1_#', 'first X-point', ['time']],
  XP2PE: ['xpoint2_#', 'second X-point', ['time']],
  TCL: ['limiter_#', 'limiter', ['point']],
  TCV: ['vessel_#', 'vessel', ['point']],
  TCC: ['coil_outline_#', 'coils', ['point']],
};

const item = (variable: SignalPart, name: string, ...axes: DataAxis[]): SignalItem => ({
  variable,
  source: `/${name}`,
  axes,
});

function* propose(file: OpenFile): Iterable<Proposal> {
  const isStatic = file.container.attributes('/step').has('CLASS');
  const time = (prefix = ''): SignalItem =>
    isStatic
      ? { ...item('time', `${prefix}step`, 'time'), label: 'Equilibrium' }
      : item('time', `${prefix}time`, 'time');
  const has = (name: string): boolean => file.container.entry(`/${name}`) !== undefined;
  for (const [graph, names] of Object.entries(TRACES)) {
    const reached = names.split(' ');
    const values = [...reached, ...reached.map(targetName).filter(has)];
    const errors = reached.map(errorName).filter(has);
    yield {
      graph,
      items: [
        time(),
        ...values.map((name) => item('value', name, 'time')),
        ...errors.map((name) => item('errorAbove', name, 'time')),
      ],
    };
  }
  for (const [graph, name] of Object.entries(FAMILIES)) {
    const source = has(measuredName(name)) ? measuredName(name) : trueSignName(file, name);
    yield { graph, items: [time(), item('value', source, 'time', 'series')] };
  }
  const rho = { ...item('radial', 'rho', 'radial'), label: '$\\rho_{tor}$' };
  for (const [graph, name] of Object.entries(PROFILES)) {
    yield { graph, items: [time(), item('value', name, 'time', 'radial'), rho] };
  }
  yield {
    graph: 'MEP',
    items: [
      time('map_'),
      item('value', 'psi', 'time', 'z', 'r'),
      item('r', 'r', 'r'),
      item('z', 'z', 'z'),
    ],
  };
  for (const [graph, [path, name, axes]] of Object.entries(CURVES)) {
    const r = { ...item('r', path.replace('#', 'r'), ...axes), series_names: [name] };
    const z = item('z', path.replace('#', 'z'), ...axes);
    yield { graph, items: [...(axes.includes('time') ? [time()] : []), r, z] };
  }
}

/**
 * A run's flux is per radian, and falls outwards for a positive current. Its q is always positive,
 * which is COCOS 7 where the current runs along the field, and COCOS 3 where it runs against it.
 */
function statedCocos(file: OpenFile): number | undefined {
  const current = file.usable('/ip');
  const field = file.usable('/b_tor');
  if (!current || !field) return undefined;
  return firstKnown(current) * firstKnown(field) > 0 ? 7 : 3;
}

export const separatrix: Layout = {
  name: SOFTWARE,
  isOwn: true,
  matches: (container) =>
    container.attributes('/').text('software') === SOFTWARE &&
    container.entry('/step')?.kind === 'dataset',
  derive: deriveOutput,
  statedCocos,
  magnetics: ownMagnetics,
  propose,
};
