/** NSFsim writes a group for each signal, with `data` and one `dim_<i>` for each axis, in array order. */
import type { SignalItem } from '../mapping/apiItems.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import { sourceInMemory } from '../sources/sourceArray.ts';
import { assumed, withDimensions, withUnit } from './refine.ts';

const OUTPUT = '/NSFS/OUTPUT';
/** The vacuum field [T] is a setting, given at the radius `center` [m]. */
const FIELD = '/NSFS/INPUT/b_tor';
const FIELD_RADIUS = '/NSFS/INPUT/center';
const FIELD_TIMES_RADIUS = '/NSFS/INPUT/b_tor times center';
const FLUX_UNIT = '1e-5 Wb/rad';

/**
 * A table gives the graph and the unit of each group. The files state only the unit of time. That
 * of flux follows from Ampère's law round the boundary, that of density from β_p, that of current
 * density from its integral, and that of the loops from the flux map.
 */
type Table = Record<string, [graph: string, unit: string]>;

const TRACES: Table = {
  IP: ['IP', 'A'],
  VLOOP: ['VLOOP', 'V'],
  Q0: ['Q0', '1'],
  Q95: ['Q95', '1'],
  BETAP: ['BETA_P', '1'],
  LI: ['LI', '1'],
  KAPPA: ['KAPPA', '1'],
  TRI: ['DELTA', '1'],
  GAMMA: ['GROWTH_RATE', 's^-1'],
  IS_DIVERTED: ['DIVERTED', '1'],
  PLASMA_RESISTANCE: ['RESISTANCE', 'ohm'],
  PMAG: ['PSI_AXIS', FLUX_UNIT],
  PBOUND: ['PSI_BOUNDARY', FLUX_UNIT],
  PSISEP: ['PSI_SEPARATRIX', FLUX_UNIT],
  RMAXIS: ['R_AXIS', 'm'],
  ZMAXIS: ['Z_AXIS', 'm'],
};

/** `CD_TOTAL` is the current apart from the ohmic part. The whole current is `CD_PLASMA`. */
const PROFILES: Table = {
  ETEMP: ['TE', 'eV'],
  ITEMP: ['TI', 'eV'],
  EDENS: ['NE', '1e19 m^-3'],
  Q: ['Q', '1'],
  ZEFF: ['ZEFF', '1'],
  CD_PLASMA: ['J', 'MA/m^2'],
  CD_OH: ['J_OHM', 'MA/m^2'],
  CD_BOOTSTRAP: ['J_BS', 'MA/m^2'],
  CD_CD: ['J_CD', 'MA/m^2'],
  CD_TOTAL: ['J_NI', 'MA/m^2'],
};

const FAMILIES: Table = {
  F: ['COIL_CURRENTS', 'A'],
  PASSIVE_CURRENTS: ['PASSIVE_CURRENTS', 'A'],
  PROBES: ['PROBES', 'T'],
  VLOOPS: ['FLUX_LOOPS', 'Wb'],
};

/** These groups are not traces: their `dim_0` is R and their `data` is Z. */
const OUTLINES = { LIMITER: 'TCL', VESSELS: 'TCV', COILS: 'TCC' };

const familyOf = (name: string): string => /^(\D+)\d+$/.exec(name)?.[1] ?? '';

function unitOf(name: string, part: string): string | undefined {
  if (name in OUTLINES || (name === 'PSIRZ' && /^dim_[12]$/.test(part))) return 'm';
  if (part === 'dim_0') return 'ms';
  if (part !== 'data') return undefined;
  if (name === 'PSIRZ') return FLUX_UNIT;
  if (/^(BDRY|[RZ]XPT\d)$/.test(name)) return 'm';
  return (TRACES[name] ?? PROFILES[name] ?? FAMILIES[familyOf(name)])?.[1];
}

const time = (group: string): SignalItem => ({ variable: 'time', source: `${group}/dim_0` });
const values = (group: string): SignalItem => ({ variable: 'value', source: `${group}/data` });

function family(file: OpenFile, parent: string, stem: string): SignalItem[] {
  return [...file.container.children(parent)]
    .filter((name) => familyOf(name) === stem)
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .flatMap((name) => [time(`${parent}/${name}`), values(`${parent}/${name}`)]);
}

function points(name: string, mask?: SignalItem['mask']): SignalItem[] {
  return [
    time(`${OUTPUT}/R${name}`),
    { variable: 'r', source: `${OUTPUT}/R${name}/data`, mask, series_names: [name] },
    { variable: 'z', source: `${OUTPUT}/Z${name}/data`, mask },
  ];
}

function* propose(file: OpenFile): Iterable<Proposal> {
  for (const [name, [graph]] of Object.entries(TRACES)) {
    yield { graph, items: [time(`${OUTPUT}/${name}`), values(`${OUTPUT}/${name}`)] };
  }
  for (const [name, [graph]] of Object.entries(PROFILES)) {
    const group = `${OUTPUT}/${name}`;
    // The files do not name the coordinate. Their q agrees with their flux map if it is ρ_tor.
    const radius: SignalItem = {
      variable: 'radial',
      source: `${group}/dim_1`,
      label: '$\\rho_{tor}$',
    };
    yield { graph, items: [time(group), values(group), radius] };
  }
  for (const [stem, [graph]] of Object.entries(FAMILIES)) {
    yield { graph, items: family(file, OUTPUT, stem) };
  }
  yield { graph: 'BT', items: [{ variable: 'value', source: FIELD }] };
  yield { graph: 'RBT', items: [{ variable: 'value', source: FIELD_TIMES_RADIUS }] };
  yield { graph: 'COIL_REQUESTS', items: family(file, '/NSFS/INPUT', 'F') };

  const map = `${OUTPUT}/PSIRZ`;
  const grid: SignalItem[] = [
    { variable: 'r', source: `${map}/dim_2` },
    { variable: 'z', source: `${map}/dim_1` },
  ];
  yield { graph: 'MEP', items: [time(map), values(map), ...grid] };

  const curve = (r: string, z: string): SignalItem[] => [
    { variable: 'r', source: `${OUTPUT}/${r}`, series_names: [r.split('/')[0]] },
    { variable: 'z', source: `${OUTPUT}/${z}` },
  ];
  yield { graph: 'PBP', items: [time(`${OUTPUT}/BDRY`), ...curve('BDRY/data', 'BDRY/data')] };
  for (const [name, graph] of Object.entries(OUTLINES)) {
    yield { graph, items: curve(`${name}/dim_0`, `${name}/data`) };
  }

  // While the plasma is limited, the first "X-point" is where it touches the limiter.
  const source = `${OUTPUT}/IS_DIVERTED/data`;
  const hasFlag = file.usable(source) !== undefined;
  yield { graph: 'MCE', items: points('MAXIS') };
  yield {
    graph: 'XP1PE',
    items: points('XPT1', hasFlag ? { source, keep: 'nonzero' } : undefined),
  };
  yield { graph: 'CONTACT_POINT', items: points('XPT1', { source, keep: 'zero' }) };
  yield { graph: 'XP2PE', items: points('XPT2') };
}

export const nsfsim: Layout = {
  name: 'NSFsim',
  matches: (container) => container.entry(OUTPUT)?.kind === 'group',
  propose,
  derive(path, file) {
    if (path !== FIELD_TIMES_RADIUS) return undefined;
    const product = (file.number(FIELD) ?? NaN) * (file.number(FIELD_RADIUS) ?? NaN);
    if (!product) return undefined;
    return withUnit(sourceInMemory(path, Float64Array.of(product), []), () => assumed('T m'));
  },
  refine(source) {
    if (source.path === FIELD) return withUnit(source, () => assumed('T'));
    const [, group, name, part] = /^(\/NSFS\/\w+\/(\w+))\/(\w+)$/.exec(source.path) ?? [];
    if (!group) return source;
    const text = unitOf(name, part);
    const measured = withUnit(source, () => (text === '1' ? { text } : assumed(text)));
    if (part !== 'data') return measured;
    const labels = name in OUTLINES ? [] : name === 'PSIRZ' ? ['time', 'Z', 'R'] : ['time'];
    return withDimensions(measured, () =>
      source.shape.map((_, axis) => ({ scale: `${group}/dim_${axis}`, label: labels[axis] })),
    );
  },
};
