/** SCENE writes one equilibrium, whose surfaces run from the edge to the axis along ρ_pol = √ψN. */
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import type { Layout, Proposal } from '../sources/openFile.ts';
import { readFirst } from '../sources/sourceArray.ts';
import { hasVariables, proposeEach, proposePositions } from './namedVariables.ts';
import { assumed } from './refine.ts';

/** `Pp` and `FFP` are left out, because they are derivatives along −`Psi`. */
const PROFILES = {
  TE: 'Te',
  TI: 'Ti',
  NE: 'Ne',
  NI: 'Ni',
  Q: 'Sfac',
  ZEFF: 'zeff',
  F: 'Fpsi',
  J: 'J_tor',
  J_BS: 'Jbs_tor',
  PSI_PROFILE: 'Psi',
};

/** The file gives no unit for F, and Wb/m² for its flux, whose gradient is in fact R B_p. */
const TRUE_UNITS: Partial<Record<string, string>> = { '/Psi': 'Wb/rad', '/Fpsi': 'T m' };

export const scene: Layout = {
  name: 'SCENE',
  matches: (container) => hasVariables(container, 'rho_psi Psi rpts zpts'),
  refine: (source) => ({
    ...source,
    unit: () => assumed(TRUE_UNITS[source.path]) ?? source.unit(),
  }),
  *propose(file): Iterable<Proposal> {
    yield* proposeEach(file, { BT: 'bcentr' });
    const label = COORDINATE_LABELS.rho_pol;
    yield* proposeEach(file, PROFILES, [{ variable: 'radial', source: '/rho_psi', label }]);
    const outline = { name: 'boundary', r: '/rpts', z: '/zpts' };
    const surfaces = file.usable('/rho_psi');
    if (surfaces && readFirst(surfaces) === 1) {
      yield* proposePositions(file, 'PBP', { ...outline, axes: ['point', 0] });
    }
  },
};
