/** The G-, A- and P-files of EFIT. Each kind is a group, whose datasets have time as their first axis. */
import { posix } from 'node:path';
import type { DataAxis } from '../../model/graphs/kinds.ts';
import type { SignalItem, SignalPart } from '../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import { assumed, withUnit } from './refine.ts';

/** These units are those of EFIT itself. Codes with a COCOS above 10 write the whole flux. */
const ASSUMED_UNITS: Record<string, string> = {
  '/geqdsk/time': 's',
  '/geqdsk/psirz': 'Wb/rad',
  '/geqdsk/simag': 'Wb/rad',
  '/geqdsk/sibry': 'Wb/rad',
  '/geqdsk/pprime': 'Pa/(Wb/rad)',
  '/geqdsk/ffprim': 'T^2 m^2/(Wb/rad)',
};

const G_TRACES = {
  IP: 'current',
  PSI_AXIS: 'simag',
  PSI_BOUNDARY: 'sibry',
  Q0: 'q0',
  Q95: 'q95',
  BT: 'bcentr',
  RBT: 'rbt',
  R_AXIS: 'rmaxis',
  Z_AXIS: 'zmaxis',
};
const G_PROFILES = { Q: 'qpsi', PRESSURE: 'pres', F: 'fpol', PPRIME: 'pprime', FFPRIME: 'ffprim' };

/** Returns functions that propose graphs from the datasets of one group. */
function proposer(file: OpenFile, group: string) {
  const timeAxis = ['time', 'step'].find((name) => file.usable(posix.join(group, name)));

  /** A dataset that is the same at all times has only the axes that are named. */
  function item(variable: SignalPart, name: string, ...axes: DataAxis[]): SignalItem {
    const source = posix.join(group, name);
    const hasTime = (file.usable(source)?.shape.length ?? 0) > axes.length;
    return { variable, source, axes: hasTime ? [timeAxis ? 'time' : 0, ...axes] : axes };
  }

  function proposal(graph: string, ...items: SignalItem[]): Proposal {
    if (!timeAxis || items[0].axes?.[0] !== 'time') return { graph, items };
    const label = timeAxis === 'step' ? 'Equilibrium' : undefined;
    return { graph, items: [{ ...item('time', timeAxis), label }, ...items] };
  }

  return {
    item,
    proposal,
    trace: (graph: string, name: string) => proposal(graph, item('value', name)),
    profile: (graph: string, name: string, coordinate: string) =>
      proposal(graph, item('value', name, 'radial'), {
        ...item('radial', coordinate, 'radial'),
        label: COORDINATE_LABELS.psi_n,
      }),
    positions: (graph: string, title: string, r: string, z: string, ...axes: DataAxis[]) =>
      proposal(graph, { ...item('r', r, ...axes), series_names: [title] }, item('z', z, ...axes)),
  };
}

function* proposeGeqdsk(file: OpenFile): Iterable<Proposal> {
  const { item, proposal, trace, profile, positions } = proposer(file, '/geqdsk');
  yield proposal('MEP', item('value', 'psirz', 'z', 'r'), item('r', 'r', 'r'), item('z', 'z', 'z'));
  for (const [graph, name] of Object.entries(G_TRACES)) yield trace(graph, name);
  for (const [graph, name] of Object.entries(G_PROFILES)) yield profile(graph, name, 'psi_n');
  yield positions('MCE', 'magnetic axis', 'rmaxis', 'zmaxis');
  yield positions('PBP', 'boundary', 'rbbbs', 'zbbbs', 'point');
  yield positions('TCL', 'limiter', 'rlim', 'zlim', 'point');
}

export const efitFiles: Layout = {
  name: 'EFIT files',
  matches: (container) => container.attributes('/').text('file_format') === 'EFIT text',
  refine: (source) => withUnit(source, () => assumed(ASSUMED_UNITS[source.path])),
  statedCocos: (file) => file.number('/geqdsk@cocos'),
  propose: (file) =>
    [...proposeGeqdsk(file)].filter(({ items }) => items.every(({ source }) => file.find(source))),
};
