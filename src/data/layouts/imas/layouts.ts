/** IMAS data is stored in three ways, and each is a layout. */
import type { Container } from '../../containers/container.ts';
import type { Layout } from '../../sources/openFile.ts';
import { deriveOutline } from './conductors.ts';
import { refineFromDictionary, type Encoding } from './encoding.ts';
import { withoutPadding } from './padding.ts';
import { proposeFromDictionary } from './propose.ts';

const split = (path: string): [ids: string, levels: string[]] => {
  const [ids, ...levels] = path.split('/');
  return [ids, levels];
};

function layoutOf(name: string, encoding: Encoding, matches: Layout['matches']): Layout {
  return {
    name,
    matches,
    refine: (source) => refineFromDictionary(source, encoding),
    derive: (path, file) => deriveOutline(path, file, encoding),
    propose: (file) => proposeFromDictionary(file, encoding),
    proposeFor: (graph, file) => proposeFromDictionary(file, encoding, graph),
  };
}

/** The HDF5 backend puts `&` between levels, and a later occurrence of an IDS in `<ids>_<n>`. */
const backend: Encoding = {
  mapAxes: ['Z', 'R'],
  pathOf(path, { container }) {
    const [ids, levels] = split(path);
    const occurrence = new RegExp(`^${ids}(_\\d+)?$`);
    const group = [...container.children('/')].sort().find((name) => occurrence.test(name));
    return `/${group ?? ids}/${levels.join('&')}`;
  },
};

export const imasHdf5: Layout = {
  ...layoutOf('IMAS HDF5', backend, (container) =>
    container.attributes('/').has('HDF5_BACKEND_VERSION'),
  ),
  refine: (source, file) => refineFromDictionary(withoutPadding(source, file), backend),
  isBookkeeping: (path) => path.endsWith('_SHAPE'),
};

/** IMAS netCDF has a group `/<ids>/<occurrence>/`, and puts dots between levels. */
export const imasNetcdf = layoutOf(
  'IMAS netCDF',
  {
    mapAxes: ['R', 'Z'],
    pathOf(path, { container }) {
      const [ids, levels] = split(path);
      const [first = '0'] = [...container.children(`/${ids}`)].sort(
        (a, b) => Number(a) - Number(b),
      );
      return `/${ids}/${first}/${levels.join('.').replaceAll('[]', '')}`;
    },
  },
  (container) => container.attributes('/').text('Conventions') === 'IMAS',
);

/** A file that has any of these paths is taken to be OMAS. */
const OMAS_PATHS = [
  'equilibrium/time_slice/0',
  'core_profiles/profiles_1d/0',
  'magnetics/ip/0',
  'magnetics/flux_loop/0',
  'magnetics/b_field_pol_probe/0',
  'pf_active/coil/0',
  'pf_passive/loop/0',
  'thomson_scattering/channel/0',
  'wall/description_2d/0',
  'summary/global_quantities/ip/value',
  'nbi/unit/0',
];

/** The IDSs lie at the root, or in a lone group such as the pulse's number. */
function omasRoot(container: Container): string | undefined {
  const top = container.children('/');
  return ['', ...(top.size === 1 ? [`/${[...top][0]}`] : [])].find((root) =>
    OMAS_PATHS.some((path) => container.entry(`${root}/${path}`)),
  );
}

/** OMAS nests groups, with a numbered one for each member of an array. */
export const omas = layoutOf(
  'OMAS',
  {
    mapAxes: ['R', 'Z'],
    pathOf: (path, { container }) => `${omasRoot(container)}/${path.replaceAll('[]', '/*')}`,
  },
  (container) => omasRoot(container) !== undefined,
);
