/** The G-, A- and P-files of a shot. Where two kinds give one quantity, the G-EQDSK comes first. */
import type { Layout, OpenFile, Proposal } from '../../sources/openFile.ts';
import { assumed, withUnit } from '../refine.ts';
import { SliceGroup } from '../sliceGroup.ts';
import { proposeAeqdsk } from './aeqdsk.ts';
import { derivativeUnit, proposeGeqdsk } from './geqdsk.ts';

/** These are the units of EFIT itself. Other codes may write the whole flux, in Wb. */
const ASSUMED_UNITS: [path: RegExp, unit: string][] = [
  [/^\/geqdsk\/time$/, 's'],
  [/^\/[ga]eqdsk\/(psirz|simagx?|sibd?ry|psiref|csilop)$/, 'Wb/rad'],
  [/^\/peqdsk\/n[ei]$/, '10^20/m^3'],
  [/^\/peqdsk\/t[ei]$/, 'keV'],
  [/^\/peqdsk\/ptot$/, 'kPa'],
];

const P_PROFILES = { NE: 'ne', TE: 'te', TI: 'ti', NI: 'ni', PRESSURE: 'ptot', ZEFF: 'zeff' };

function proposePeqdsk(file: OpenFile): Proposal[] {
  const group = new SliceGroup(file, '/peqdsk');
  return Object.entries(P_PROFILES)
    .filter(([, name]) => group.isWritten(name))
    .flatMap(([graph, name]) =>
      group.propose(graph, [
        group.item('value', name, 'radial'),
        group.radial(`psinorm_${name}`, 'psi_n'),
      ]),
    );
}

export const efitFiles: Layout = {
  name: 'EFIT files',
  matches: (container) => container.attributes('/').text('file_format') === 'EFIT text',
  refine: (source, file) =>
    withUnit(source, () =>
      assumed(
        derivativeUnit(file, source.path) ??
          ASSUMED_UNITS.find(([path]) => path.test(source.path))?.[1],
      ),
    ),
  statedCocos: (file) => file.number('/geqdsk@cocos'),
  propose: (file) => [...proposeGeqdsk(file), ...proposeAeqdsk(file), ...proposePeqdsk(file)],
};
