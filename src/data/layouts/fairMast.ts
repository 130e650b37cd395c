/**
 * Level 2 of FAIR-MAST has a group for each IDS, with flat names, stated units and named
 * dimensions. Its releases differ in some names, and in the order of the axes.
 */
import { posix } from 'node:path';
import { conversion } from '../../model/units/convert.ts';
import type { Container } from '../containers/container.ts';
import { MAX_FRAMES } from '../limits.ts';
import type { AxisUse, SignalItem } from '../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import { readAll, readLine, sizeOf, type SourceArray } from '../sources/sourceArray.ts';
import { inUnit } from './arithmetic.ts';
import { general } from './general/layout.ts';
import { assumed } from './refine.ts';

const inGroup = (group: string, table: Record<string, string>): [graph: string, path: string][] =>
  Object.entries(table).flatMap(([graph, names]) =>
    names.split(' ').map((name): [string, string] => [graph, `/${group}/${name}`]),
  );

const TRACES = [
  ...inGroup('summary', {
    IP: 'ip plasma_current',
    NE_AVG: 'line_average_n_e line_averaged_density',
    P_NBI: 'power_nbi',
    P_OHM: 'power_ohm',
    P_RAD: 'power_radiated',
  }),
  ...inGroup('magnetics', { IP: 'ip' }),
  ...inGroup('equilibrium', {
    IP: 'ip',
    Q0: 'q_axis q0',
    Q95: 'q95',
    BETA_P: 'beta_pol',
    BETA_T: 'beta_tor',
    BETA_N: 'beta_tor_normal beta_normal',
    LI: 'li',
    W: 'wmhd whmd',
    BT: 'bvac_rmag',
    VLOOP: 'vloop_dynamic vloop_static',
    PSI_AXIS: 'psi_axis',
    PSI_BOUNDARY: 'psi_boundary',
    R_AXIS: 'magnetic_axis_r',
    Z_AXIS: 'magnetic_axis_z',
    R_GEO: 'geometric_axis_r',
    KAPPA: 'elongation',
    A_MINOR: 'minor_radius',
    VOLUME: 'volume',
  }),
];

const TWO_VOLTAGES = 'FAIR-MAST has a static and a dynamic loop voltage. Choose the one you mean.';
const DOUBTS: Record<string, string> = {
  '/equilibrium/bvac_rmag': 'It is the field at the magnetic axis, which moves.',
  '/equilibrium/vloop_dynamic': TWO_VOLTAGES,
  '/equilibrium/vloop_static': TWO_VOLTAGES,
};

/** All the datasets of a group that match make one graph of many signals. */
const FAMILIES: Record<string, [group: string, names: RegExp]> = {
  COIL_CURRENTS: ['/pf_active', /^(coils?|solenoid)_current$/],
  COIL_VOLTAGES: ['/pf_active', /^coil_voltage$/],
  PROBES: ['/magnetics', /^b_field_pol_probe_(\w+_)?field$/],
  FLUX_LOOPS: ['/magnetics', /^flux_loop(_flux|s)$/],
};

const PROFILES = [
  ...inGroup('thomson_scattering', { TE: 't_e', NE: 'n_e' }),
  ...inGroup('charge_exchange', { TI: 't_i' }),
  ...inGroup('equilibrium', {
    Q: 'q',
    PRESSURE: 'pressure',
    F: 'f',
    PPRIME: 'dpressure_dpsi',
    FFPRIME: 'f_df_dpsi',
  }),
];

const MAPS = inGroup('equilibrium', { MEP: 'psi magnetic_flux', J_MAP: 'j_phi j_tor' });

/** Each row gives the start of the paths of R and Z, the curve's name, and the use of its other axis. */
const CURVES: Record<string, [stem: string, name: string, axis: AxisUse]> = {
  PBP: ['/equilibrium/lcfs', 'boundary', 'point'],
  MCE: ['/equilibrium/magnetic_axis', 'magnetic axis', 0],
  XP1PE: ['/equilibrium/x_point', 'X-point', 0],
  XP2PE: ['/equilibrium/x_point', 'X-point', 1],
  TCL: ['/wall/limiter', 'limiter', 'point'],
};

/** A file that has both paths of any row is taken to be from FAIR-MAST. */
const SIGNATURES = [
  ['/equilibrium/major_radius', '/equilibrium/lcfs_r'],
  ['/summary/line_average_n_e', '/summary/time'],
  ['/summary/power_nbi', '/summary/time'],
  ['/magnetics/flux_loop_flux', '/magnetics/time'],
  ['/pf_active/solenoid_current', '/pf_active/time'],
  ['/thomson_scattering/t_e', '/thomson_scattering/major_radius'],
  ['/charge_exchange/t_i', '/charge_exchange/major_radius'],
];

/** Nothing in these groups is mapped by its name alone, since several names mislead. */
const KNOWN_GROUPS =
  /^\/(magnetics|equilibrium|pf_active|thomson_scattering|charge_exchange|gas_injection|pulse_schedule|interferometer|spectrometer_visible)\//;

const dimensionNames = (source: SourceArray): string[] =>
  source.dimensions().map(({ scale, label }) => label ?? posix.basename(scale ?? ''));

/** Gives `time` to the dimension of that name, and to each other one what `other` says. */
const axesOf = (source: SourceArray, other: (name: string) => AxisUse): AxisUse[] =>
  dimensionNames(source).map((name) => (name === 'time' ? 'time' : other(name)));

const beside = ({ path }: SourceArray, name: string): string =>
  posix.join(posix.dirname(path), name);

const timeOf = (source: SourceArray): SignalItem[] =>
  dimensionNames(source).includes('time')
    ? [{ variable: 'time', source: beside(source, 'time') }]
    : [];

const valueItem = (source: SourceArray, other: (name: string) => AxisUse): SignalItem => ({
  variable: 'value',
  source: source.path,
  axes: axesOf(source, other),
});

/** Tells whether q starts at its value on the axis. A q along the midplane starts at the edge instead. */
function startsOnAxis(q: SourceArray, file: OpenFile): boolean {
  const onAxis = file.usable('/equilibrium/q_axis');
  const time = dimensionNames(q).indexOf('time');
  if (!onAxis || sizeOf(onAxis) !== q.shape[time] || sizeOf(onAxis) > MAX_FRAMES) return true;
  const expected = readAll(onAxis);
  const misfits = readLine(q, time, [0, 0], MAX_FRAMES)
    .map((value, i) => Math.abs(Math.abs(value / expected[i]) - 1))
    .filter((_, i) => Number.isFinite(expected[i]))
    .sort();
  return misfits.length === 0 || misfits[Math.floor(misfits.length / 2)] < 0.2;
}

function profileOf(graph: string, source: SourceArray, file: OpenFile): Proposal | undefined {
  const name = dimensionNames(source).find((own) => own !== 'time');
  if (!name || source.shape.length !== 2) return undefined;
  // The equilibrium's profiles are on ψ_N. Where they claim the map's R, that is only for its length.
  const isFluxFunction = source.path.startsWith('/equilibrium/');
  if (!(isFluxFunction ? ['profile_r', 'psi_norm'] : ['major_radius']).includes(name))
    return undefined;
  const label = COORDINATE_LABELS[isFluxFunction ? 'psi_n' : 'r'];
  const radial: SignalItem = { variable: 'radial', source: beside(source, name), label };
  const doubt =
    graph === 'Q' && !startsOnAxis(source, file)
      ? 'It does not start at the q on the axis, so its coordinate may not be the normalised flux.'
      : undefined;
  return { graph, items: [...timeOf(source), valueItem(source, () => 'radial'), radial], doubt };
}

function* proposeKnown(file: OpenFile): Iterable<Proposal> {
  const found = (table: [string, string][]): [string, SourceArray][] =>
    table.flatMap(([graph, path]) => {
      const source = file.usable(path);
      return source ? [[graph, source]] : [];
    });
  for (const [graph, source] of found(TRACES)) {
    if (source.shape.length !== 1) continue;
    const items = [...timeOf(source), valueItem(source, () => 'time')];
    yield { graph, items, doubt: DOUBTS[source.path] };
  }
  for (const [graph, [group, names]] of Object.entries(FAMILIES)) {
    const sources = [...file.container.children(group)]
      .filter((name) => names.test(name))
      .flatMap((name) => file.usable(`${group}/${name}`) ?? [])
      .filter((source) => timeOf(source).length > 0);
    const values = sources.map((source) => valueItem(source, () => 'series'));
    if (sources.length > 0) yield { graph, items: [...timeOf(sources[0]), ...values] };
  }
  for (const [graph, source] of found(PROFILES)) {
    const proposal = profileOf(graph, source, file);
    if (proposal) yield proposal;
  }
  for (const [graph, source] of found(MAPS)) {
    const items: SignalItem[] = [
      valueItem(source, (name) => (name === 'z' ? 'z' : 'r')),
      { variable: 'r', source: beside(source, 'major_radius') },
      { variable: 'z', source: beside(source, 'z') },
    ];
    yield { graph, items: [...timeOf(source), ...items] };
  }
  for (const [graph, [stem, name, axis]] of Object.entries(CURVES)) {
    const r = file.usable(`${stem}_r`);
    const z = file.usable(`${stem}_z`);
    if (!r || !z || (axis === 1 && r.shape.length < 2)) continue;
    const items: SignalItem[] = [
      { variable: 'r', source: r.path, axes: axesOf(r, () => axis), series_names: [name] },
      { variable: 'z', source: z.path, axes: axesOf(z, () => axis) },
    ];
    yield { graph, items: [...timeOf(r), ...items] };
  }
}

export const fairMast: Layout = {
  name: 'FAIR-MAST',
  matches: (container: Container) =>
    SIGNATURES.some((paths) => paths.every((path) => container.entry(path)?.kind === 'dataset')),
  refine(source, file) {
    if (source.path === '/equilibrium/profile_r') return inUnit(source, { text: '1' });
    // These lengths are labelled as dimensionless.
    const isLength = /^\/equilibrium\/(x_point_[rz]|minor_radius)$/.test(source.path);
    const isMislabelled = isLength && conversion(source.unit()?.text ?? '1', '1');
    return isMislabelled ? inUnit(source, assumed('m')) : general.refine(source, file);
  },
  *propose(file): Iterable<Proposal> {
    yield* proposeKnown(file);
    for (const proposal of general.propose(file)) {
      if (!proposal.items.some(({ source }) => KNOWN_GROUPS.test(source))) yield proposal;
    }
  },
};
