/** A state file of ONETWO holds one time. Its radial coordinate is ρ = √(Φ/πB₀), in metres. */
import type { SignalItem } from '../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import type { Layout, Proposal } from '../sources/openFile.ts';
import type { SourceArray, SourceUnit } from '../sources/sourceArray.ts';
import { derivedProfile, hasVariables, proposeEach, proposePositions } from './namedVariables.ts';
import { assumed } from './refine.ts';

const SCALARS = {
  IP: 'tot_cur',
  I_BS: 'totboot_cur',
  BT: 'btor',
  BETA_P: 'betap',
  BETA_T: 'beta',
  LI: 'ali',
  PSI_AXIS: 'psiaxis',
  PSI_BOUNDARY: 'psibdry',
  TE_AXIS: 'te0',
  TI_AXIS: 'ti0',
  R_AXIS: 'rma',
  Z_AXIS: 'zma',
  R_GEO: 'rgeom',
  KAPPA: 'kappa',
  VOLUME: 'volume',
  PLASMA_AREA: 'areao',
};

const PROFILES = {
  TE: 'Te',
  TI: 'Ti',
  NE: 'ene',
  Q: 'q_value',
  PRESSURE: 'press',
  ZEFF: 'zeff',
  J: 'curden',
  J_OHM: 'curohm',
  J_BS: 'curboot',
  PSI_PROFILE: 'psir_grid',
};

/** F has a flux grid of its own, from the boundary inwards. The other arrays on it are only partly filled. */
const FLUX_FUNCTIONS = { F: 'fpsinpsi' };

const RHO = '/rho_tor_norm';
const PSI_N = '/psi_norm';

/** Several units end in a bracket that was never opened, as in `amp/meter^2)`. */
function unitOf(source: SourceArray): SourceUnit | undefined {
  const text = source.unit()?.text.replace(/^([^(]*)\)$/, '$1');
  return text ? { text } : assumed(source.path === '/time' ? 's' : undefined);
}

export const onetwo: Layout = {
  name: 'ONETWO',
  matches: (container) => hasVariables(container, 'tot_cur rho_grid ene'),
  refine: (source) => ({ ...source, unit: () => unitOf(source) }),
  derive(path, file) {
    if (path === RHO) {
      return derivedProfile(path, file.usable('/rho_grid'), (rho, _, all) => rho / all.at(-1)!);
    }
    if (path !== PSI_N) return undefined;
    return derivedProfile(
      path,
      file.usable('/psivalnpsi'),
      (psi, _, all) => (psi - all.at(-1)!) / (all[0] - all.at(-1)!),
    );
  },
  *propose(file): Iterable<Proposal> {
    const time: SignalItem[] = file.usable('/time') ? [{ variable: 'time', source: '/time' }] : [];
    const radial: SignalItem = {
      variable: 'radial',
      source: RHO,
      label: COORDINATE_LABELS.rho_tor,
    };
    yield* proposeEach(file, SCALARS, time);
    yield* proposeEach(file, PROFILES, [...time, radial]);
    const psiN = { ...radial, source: PSI_N, label: COORDINATE_LABELS.psi_n };
    yield* proposeEach(file, FLUX_FUNCTIONS, [...time, psiN]);
    if (hasVariables(file.container, 'psi rmhdgrid zmhdgrid')) {
      yield {
        graph: 'MEP',
        items: [
          ...time,
          { variable: 'value', source: '/psi', axes: ['z', 'r'] },
          { variable: 'r', source: '/rmhdgrid' },
          { variable: 'z', source: '/zmhdgrid' },
        ],
      };
    }
    yield* proposePositions(file, 'MCE', { name: 'magnetic axis', r: '/rma', z: '/zma' }, time);
    const boundary = { name: 'boundary', r: '/rplasbdry', z: '/zplasbdry' };
    yield* proposePositions(file, 'PBP', boundary, time);
    yield* proposePositions(file, 'TCL', { name: 'limiter', r: '/rlimiter', z: '/zlimiter' });
  },
};
