/** The profiles of GACODE. They lie along ρ_tor, and their signs are those of COCOS 2. */
import type { SignalItem } from '../mapping/apiItems.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import { assumed, withUnit } from './refine.ts';
import { SliceGroup } from './sliceGroup.ts';

const GROUP = '/gacode';

/** Early versions write no unit in a heading. */
const USUAL_UNITS: [name: RegExp, unit: string][] = [
  [/\/n(e|i_\d+)$/, '10^19/m^3'],
  [/\/t(e|i_\d+)$/, 'keV'],
  [/\/current$/, 'MA'],
  [/\/j\w+$/, 'MA/m^2'],
];

const TRACES = { IP: 'current', BT: 'bcentr', RBT: 'rbt', Q95: 'q95' };
const PROFILES = {
  TE: 'te',
  NE: 'ne',
  Q: 'q',
  PRESSURE: 'ptot',
  ZEFF: 'z_eff',
  PSI_PROFILE: 'polflux',
  F: 'fpol',
  J_OHM: 'johm',
  J_BS: 'jbs',
};
/** These are the first or the last point of a profile. */
const ON_AXIS = { Q0: 'q', TE_AXIS: 'te', TI_AXIS: 'ti_1', R_AXIS: 'rmaj', Z_AXIS: 'zmag' };
const AT_BOUNDARY = { A_MINOR: 'rmin', R_GEO: 'rmaj', KAPPA: 'kappa', DELTA: 'delta' };

/** A fast ion has no temperature, only a mean energy, so it is left out of `ti`. */
function ionItems(file: OpenFile, group: SliceGroup, stem: 'ni' | 'ti'): SignalItem[] {
  const attributes = file.container.attributes(GROUP);
  return group.names().flatMap((name) => {
    if (!name.startsWith(`${stem}_`) || !group.isWritten(name)) return [];
    const index = Number(name.slice(stem.length + 1)) - 1;
    const ion = attributes.texts('ion_names')?.[index] ?? name;
    const isFast = attributes.texts('ion_types')?.[index] === 'fast';
    if (isFast && stem === 'ti') return [];
    const title = isFast && !/fast/i.test(ion) ? `${ion} (fast)` : ion;
    return { ...group.item('value', name, 'radial'), series_names: [title] };
  });
}

function* propose(file: OpenFile): Iterable<Proposal> {
  const group = new SliceGroup(file, GROUP);
  const radial = group.radial('rho', 'rho_tor');
  for (const [graph, name] of Object.entries(TRACES)) {
    if (group.isWritten(name)) yield* group.propose(graph, [group.item('value', name)]);
  }
  for (const [graph, name] of Object.entries(PROFILES)) {
    if (!group.isWritten(name)) continue;
    yield* group.propose(graph, [group.item('value', name, 'radial'), radial]);
  }
  for (const stem of ['ni', 'ti'] as const) {
    const items = ionItems(file, group, stem);
    if (items.length > 0) yield* group.propose(stem.toUpperCase(), [...items, radial]);
  }
  const rho = group.values('rho');
  for (const [graph, name] of Object.entries({ ...ON_AXIS, ...AT_BOUNDARY })) {
    const index = rho.indexOf(graph in ON_AXIS ? 0 : 1);
    if (index < 0 || !group.isWritten(name)) continue;
    yield* group.propose(graph, [group.item('value', name, index)]);
  }
}

/** Other codes write this file too, and some drop the signs. Those state no convention. */
function statedCocos(file: OpenFile): number | undefined {
  const group = new SliceGroup(file, GROUP);
  const [current, field, flux, q] = ['current', 'bcentr', 'polflux', 'q'].map((name) =>
    Math.sign(group.values(name).at(-1) ?? NaN),
  );
  return flux === current && q === current * field ? 2 : undefined;
}

export const gacode: Layout = {
  name: 'GACODE',
  matches: (container) => container.attributes('/').text('file_format') === 'GACODE text',
  refine: (source) =>
    withUnit(source, () => assumed(USUAL_UNITS.find(([name]) => name.test(source.path))?.[1])),
  statedCocos,
  propose,
};
