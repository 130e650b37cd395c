/** EFIT++ (`efitOut.nc`) uses plain names, puts time first, and stores its maps as [t, R, Z]. */
import type { Layout } from '../sources/openFile.ts';
import { general } from './general/layout.ts';
import { withDimensions, withLastLabels } from './refine.ts';

export const efitPlusPlus: Layout = {
  name: 'EFIT++',
  matches: (container) => container.entry('/output/profiles2D/poloidalFlux') !== undefined,
  refine(source, file) {
    const named = general.refine(source, file);
    if (!source.path.startsWith('/output/') || source.shape.length < 2) return named;
    const timed = withDimensions(named, () => [{ label: 'time' }]);
    const isMap = source.path.startsWith('/output/profiles2D/') && source.shape.length === 3;
    return isMap ? withLastLabels(timed, ['R', 'Z']) : timed;
  },
  propose: general.propose,
};
