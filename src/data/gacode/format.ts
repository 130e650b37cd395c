/** The profiles of GACODE, which CGYRO, TGYRO and NEO read. */
import type { Container, Format } from '../containers/container.ts';
import { headOf } from '../containers/text.ts';
import { TreeContainer } from '../containers/treeContainer.ts';
import { checkTextSize, textWithinLimit } from '../efit/limits.ts';
import type { Slice } from '../efit/slice.ts';
import { addSlices, type Structure } from '../efit/sliceArrays.ts';
import { SliceList } from '../efit/sliceList.ts';
import { isInputGacode, readInputGacode } from './inputGacode.ts';
import { isInputProfiles, readInputProfiles } from './inputProfiles.ts';
import type { Profiles } from './sections.ts';

const NOT_ALONG_RHO = /^(rho|mass|z)$/;

const STRUCTURE: Structure = {
  group: '/gacode',
  coordinateOf: (name) => (NOT_ALONG_RHO.test(name) ? undefined : 'rho'),
  fixedWith: (name) => (NOT_ALONG_RHO.test(name) ? [name] : undefined),
};

/** Interpolates q linearly at ψ_N = 0.95, if the profiles run from the axis to the boundary. */
function q95({ rho, polflux, q }: Slice['values']): number {
  if (typeof rho !== 'object' || typeof polflux !== 'object' || typeof q !== 'object') return NaN;
  if (rho[0] !== 0 || rho.at(-1) !== 1) return NaN;
  const normalised = polflux.map((flux) => (flux - polflux[0]) / (polflux.at(-1)! - polflux[0]));
  const above = normalised.findIndex((flux) => flux >= 0.95);
  const share = (0.95 - normalised[above - 1]) / (normalised[above] - normalised[above - 1]);
  return q[above - 1] + share * (q[above] - q[above - 1]);
}

function containerOf({ slice, ions }: Profiles): Container {
  const { values, units, shot, time } = slice;
  values.q95 = q95(values);
  values.rbt ??= Number(values.rcentr) * Number(values.bcentr);
  units.rbt ??= `${units.bcentr ?? 'T'} ${units.rcentr ?? 'm'}`;
  const list = new SliceList();
  list.add({ ...slice, name: '' });
  const container = new TreeContainer();
  container.addGroup('/', { file_format: 'GACODE text' });
  const times = time === undefined ? undefined : [time];
  addSlices(container, STRUCTURE, { slices: list.slices, shot, times });
  container.addGroup(STRUCTURE.group, {
    ion_names: ions.map(({ name }) => name),
    ion_types: ions.map(({ isFast }) => (isFast ? 'fast' : 'thermal')),
  });
  return container;
}

export const gacodeFormat: Format = {
  name: 'GACODE profiles',
  matches(file) {
    const head = headOf(file);
    return isInputGacode(head) || isInputProfiles(head);
  },
  open(file) {
    checkTextSize(file.size);
    const read = isInputGacode(headOf(file)) ? readInputGacode : readInputProfiles;
    return containerOf(read(textWithinLimit(file.read(0, file.size))));
  },
};
