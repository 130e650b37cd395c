/** A FreeGS file holds one equilibrium. It states no units, but uses SI with flux per radian. */
import type { Layout, Proposal } from '../sources/openFile.ts';
import { proposeByName } from './general/propose.ts';
import { assumed, withLastLabels, withUnit } from './refine.ts';

const ROOT = '/equilibrium';

const UNITS: [RegExp, string][] = [
  [/psi$/, 'Wb/rad'],
  [/\/current$/, 'A'],
  [/[/_][RZ](_1D)?$/, 'm'],
];

export const freegs: Layout = {
  name: 'FreeGS',
  matches: (container) =>
    ['psi', 'R_1D', 'Z_1D'].every((name) => container.entry(`${ROOT}/${name}`)),
  refine(source) {
    const measured = withUnit(source, () =>
      assumed(UNITS.find(([name]) => name.test(source.path))?.[1]),
    );
    return source.shape.length === 2 ? withLastLabels(measured, ['R', 'Z']) : measured;
  },
  *propose(file): Iterable<Proposal> {
    yield {
      graph: 'MEP',
      items: [
        { variable: 'value', source: `${ROOT}/psi` },
        { variable: 'r', source: `${ROOT}/R_1D` },
        { variable: 'z', source: `${ROOT}/Z_1D` },
      ],
    };
    yield { graph: 'IP', items: [{ variable: 'value', source: `${ROOT}/current` }] };
    const coils = file.container.paths().flatMap((path) => {
      const name = /^\/equilibrium\/[^/]+\/coils\/([^/]+)$/.exec(path)?.[1];
      const source = `${path}/current`;
      return name && file.number(source) !== undefined ? [{ source, series_names: [name] }] : [];
    });
    yield { graph: 'COIL_CURRENTS', items: coils.map((coil) => ({ variable: 'value', ...coil })) };
    yield* proposeByName(file);
  },
};
