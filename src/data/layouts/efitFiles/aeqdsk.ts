/** The graphs of an A-EQDSK. */
import type { SignalItem } from '../../mapping/apiItems.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import { SliceGroup } from '../sliceGroup.ts';

/** Zero is a real value of these. */
const MAY_BE_ZERO = {
  DELTA: 'delta',
  DIVERTED: 'diverted',
  PSI_AXIS: 'simagx',
  PSI_BOUNDARY: 'sibdry',
  Z_AXIS: 'zmagx',
  Z_CENTROID: 'zcurrt',
};
/** EFIT leaves these at zero where it has no data for them. */
const ZERO_IF_UNKNOWN = {
  IP: 'cpasma',
  BT: 'bcentr',
  RBT: 'rbt',
  Q0: 'qqmagx',
  Q95: 'qpsib',
  BETA_P: 'betap',
  BETA_T: 'betat',
  BETA_N: 'betan',
  LI: 'ali',
  W: 'wplasm',
  TAU_E: 'taumhd',
  VLOOP: 'vloopt',
  P_NBI: 'pbinj',
  DIAMAGNETIC_FLUX: 'diamag',
  R_AXIS: 'rmagx',
  R_CENTROID: 'rcurrt',
  R_GEO: 'rout',
  A_MINOR: 'aout',
  KAPPA: 'eout',
  VOLUME: 'vout',
  PLASMA_AREA: 'areao',
};
const POINTS = {
  MCE: ['magnetic axis', 'rmagx', 'zmagx'],
  XP1PE: ['X-point', 'rseps1', 'zseps1'],
  XP2PE: ['X-point', 'rseps2', 'zseps2'],
};

/** A volume or an area may differ from that of an ellipse by this factor. */
const MAX_SIZE_MISFIT = 2;

/** Some versions of EFIT write the volume and the area in metres, and all else in cm. */
function sizeDoubt(group: SliceGroup, name: string): string | undefined {
  if (name !== 'vout' && name !== 'areao') return undefined;
  const [major, minor, elongation] = ['rout', 'aout', 'eout'].map((part) => group.values(part));
  const fits = group.values(name).some((size, i) => {
    const area = Math.PI * minor[i] ** 2 * elongation[i];
    const ratio = size / (name === 'vout' ? 2 * Math.PI * major[i] * area : area);
    return ratio < MAX_SIZE_MISFIT && ratio > 1 / MAX_SIZE_MISFIT;
  });
  return fits ? undefined : `${name} does not suit the radii and the elongation. Check its unit.`;
}

export function* proposeAeqdsk(file: OpenFile): Iterable<Proposal> {
  const group = new SliceGroup(file, '/aeqdsk');
  const failed = group.values('failed');
  const haveAllFailed = failed.every(Boolean);
  const mask = { source: group.path('failed'), keep: 'zero' } as const;

  /** A slice that EFIT flagged is a gap. If all are, the graph is only suggested. */
  function propose(graph: string, items: SignalItem[], doubt?: string): Proposal[] {
    if (haveAllFailed) return group.propose(graph, items, 'EFIT flagged an error in this fit.');
    const masked = failed.some(Boolean) ? items.map((item) => ({ ...item, mask })) : items;
    return group.propose(graph, masked, doubt);
  }

  for (const [graph, name] of Object.entries({ ...MAY_BE_ZERO, ...ZERO_IF_UNKNOWN })) {
    if (!(graph in MAY_BE_ZERO) && !group.isWritten(name)) continue;
    yield* propose(graph, [group.item('value', name)], sizeDoubt(group, name));
  }
  const chords = group.names().filter((name) => name.startsWith('dco2'));
  yield* propose(
    'NE_AVG',
    chords.map((name) => group.item('value', name)),
  );
  for (const [graph, [title, r, z]] of Object.entries(POINTS)) {
    if (group.isWritten(r)) yield* propose(graph, group.positions(title, r, z));
  }
}
