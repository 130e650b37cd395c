/** The TCV-X21 validation case has files of edge profiles without a time, and one of their equilibrium. */
import { posix } from 'node:path';
import type { Container } from '../containers/container.ts';
import type { SignalItem } from '../mapping/apiItems.ts';
import type { Layout, Proposal } from '../sources/openFile.ts';
import { isGenericName } from '../sources/statedUnit.ts';
import { withDimensions, withUnit } from './refine.ts';

const OBSERVABLES = { TE: 'electron_temp', TI: 'ion_temp', NE: 'density' };

const diagnosticsOf = (container: Container): string[] =>
  [...container.children('/')]
    .slice(0, 50)
    .filter((name) => container.entry(`/${name}/observables`)?.kind === 'group');

export const tcvX21Profiles: Layout = {
  name: 'TCV-X21',
  matches: (container) => diagnosticsOf(container).length > 0,
  refine(source, file) {
    const scale = posix.join(posix.dirname(source.path), 'Rsep_omp');
    const isProfile = isGenericName(posix.basename(source.path)) && file.container.entry(scale);
    return isProfile ? withDimensions(source, () => [{ scale }]) : source;
  },
  *propose(file): Iterable<Proposal> {
    for (const [graph, name] of Object.entries(OBSERVABLES)) {
      const items = diagnosticsOf(file.container).flatMap((diagnostic): SignalItem[] => {
        const group = `/${diagnostic}/observables/${name}`;
        const isWhole = ['value', 'error', 'Rsep_omp'].every((part) =>
          file.usable(`${group}/${part}`),
        );
        // Points that are scattered in height too make no profile.
        if (!isWhole || file.find(`${group}/Zx`)) return [];
        return [
          { variable: 'value', source: `${group}/value`, series_names: [diagnostic] },
          { variable: 'errorAbove', source: `${group}/error` },
          { variable: 'radial', source: `${group}/Rsep_omp`, label: '$R - R_{sep}$' },
        ];
      });
      yield { graph, items };
    }
  },
};

const GEOMETRY = '/Magnetic_geometry';

export const tcvX21Equilibrium: Layout = {
  name: 'TCV-X21 equilibrium',
  matches: (container) =>
    container.entry(`${GEOMETRY}/psi`) !== undefined &&
    container.attributes(GEOMETRY).has('magnetic_axis_R'),
  refine(source, file) {
    const [owner, attribute] = source.path.split('@');
    if (attribute) {
      // `x_point_units` goes with `x_point_R`.
      const text = file.container.attributes(owner).text(attribute.replace(/[^_]+$/, 'units'));
      return withUnit(source, () => (text ? { text } : undefined));
    }
    // Lengths are "normalised", to the radius of the magnetic axis.
    const isLength =
      /\/[RZ](_points)?$/.test(owner) && !/^(m|meters?)$/.test(source.unit()?.text ?? '');
    return isLength
      ? { ...source, unit: () => ({ text: `${file.number(`${GEOMETRY}@magnetic_axis_R`)} m` }) }
      : source;
  },
  *propose(): Iterable<Proposal> {
    yield {
      graph: 'MEP',
      items: [
        { variable: 'value', source: `${GEOMETRY}/psi` },
        { variable: 'r', source: `${GEOMETRY}/R` },
        { variable: 'z', source: `${GEOMETRY}/Z` },
      ],
    };
    yield { graph: 'PSI_AXIS', items: [{ variable: 'value', source: '/Psi_limits@psi_axis' }] };
    for (const spelling of ['seperatrix', 'separatrix']) {
      yield {
        graph: 'PSI_BOUNDARY',
        items: [{ variable: 'value', source: `/Psi_limits@psi_${spelling}` }],
      };
    }
    const curves = {
      MCE: [`${GEOMETRY}@magnetic_axis_#`, 'magnetic axis'],
      XP1PE: [`${GEOMETRY}@x_point_#`, 'X-point'],
      TCL: ['/divertor_polygon/#_points', 'wall'],
    };
    for (const [graph, [path, name]] of Object.entries(curves)) {
      yield {
        graph,
        items: [
          { variable: 'r', source: path.replace('#', 'R'), series_names: [name] },
          { variable: 'z', source: path.replace('#', 'Z') },
        ],
      };
    }
  },
};
