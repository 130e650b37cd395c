/**
 * TRANSP keeps its traces on TIME and its profiles on TIME3, in CGS units. A profile lies on the
 * centres X or the boundaries XB of its zones. Both are ρ_tor, though the file describes them as r/a.
 */
import { posix } from 'node:path';
import type { SignalItem } from '../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import type { SourceArray, SourceUnit } from '../sources/sourceArray.ts';
import { fourierCurve, type Harmonic } from './fourierCurve.ts';
import { hasVariables, proposePositions, variablesIn, type NameTable } from './namedVariables.ts';

const TRACES: NameTable = {
  IP: 'PCUR PCURC',
  VLOOP: 'VSURC VSUR',
  Q0: 'Q0',
  Q95: 'Q95',
  // The T of BETAT stands for "total".
  BETA_P: 'BETAT BPEQ',
  BETA_T: 'BTEQ',
  LI: 'LI_3',
  TAU_E: 'TAUEA',
  RBT: 'BZXR',
  TE_AXIS: 'TE0',
  TI_AXIS: 'TI0',
  R_AXIS: 'RAXIS',
  Z_AXIS: 'YAXIS',
  VOLUME: 'PVOL',
  PLASMA_AREA: 'PAREA',
  P_OHM: 'POHT',
  P_NBI: 'PINJ',
  P_EC: 'PECIN',
};

const PROFILES_BY_GRID: Record<string, NameTable> = {
  X: {
    TE: 'TE',
    TI: 'TI',
    NE: 'NE',
    NI: 'NI',
    ZEFF: 'ZEFFP',
    PRESSURE: 'PTOWB PPLAS',
    J: 'CUR',
    J_OHM: 'CUROH',
    J_BS: 'CURBS',
    RESISTIVITY: 'ETA_USE',
  },
  XB: { Q: 'Q', PSI_PROFILE: 'PLFLX', CHI_E: 'CONDE', CHI_I: 'CONDI' },
};

const BOUNDARY = { r: '/boundary_r', z: '/boundary_z' };
/** RMCB2 is the amplitude of cos 2θ in the boundary's R, and YMSB1 that of sin θ in its Z. */
const BOUNDARY_MOMENT = /^([RY])M([CS])B(\d\d?)$/;

/** In TRANSP's units N counts particles, and a blank means a pure number. */
function unitOf(source: SourceArray, file: OpenFile): SourceUnit | undefined {
  const stated = source.unit();
  if (stated) return { text: stated.text.replace(/^N\//, '1/').replace(/^JLES\b/, 'J') };
  const isStored = file.container.entry(source.path) !== undefined;
  return isStored && file.container.attributes(source.path).has('units')
    ? { text: '1' }
    : undefined;
}

/** Returns the name of an axis: the one that the file names, or else the usual one. */
function axisOf(source: SourceArray, axis: number, usual: string): string {
  const { scale, label } = source.dimensions()[axis];
  return posix.basename(scale ?? label ?? usual);
}

const timeOf = (source: SourceArray, usual: string): SignalItem => ({
  variable: 'time',
  source: `/${axisOf(source, 0, usual)}`,
});

/** NetCDF-4 adds a prefix to a variable such as X(TIME3, X), whose name its dimension has taken. */
function gridOf(profile: SourceArray, usual: string, file: OpenFile): SourceArray | undefined {
  const name = axisOf(profile, 1, usual);
  if (!Object.hasOwn(PROFILES_BY_GRID, name)) return undefined;
  return file.usable(`/${name}`) ?? file.usable(`/_nc4_non_coord_${name}`);
}

function boundary(path: string, file: OpenFile): SourceArray | undefined {
  const letter = { [BOUNDARY.r]: 'R', [BOUNDARY.z]: 'Y' }[path];
  const centre = letter ? file.usable(`/${letter}MCB0`) : undefined;
  if (centre?.shape.length !== 1) return undefined;
  const harmonics = [...file.container.children('/')].flatMap((name): Harmonic[] => {
    const [, own, wave, mode] = BOUNDARY_MOMENT.exec(name) ?? [];
    const moment = own === letter ? file.usable(`/${name}`) : undefined;
    if (!moment || moment.shape.join() !== centre.shape.join()) return [];
    const amplitudes: Harmonic['amplitudes'] = (start, count) =>
      moment.read({ start: [start], count: [count] });
    return [{ mode: Number(mode), wave: wave === 'C' ? 'cos' : 'sin', amplitudes }];
  });
  const isCurve = harmonics.some(({ mode }) => mode > 0);
  return isCurve ? fourierCurve(path, harmonics, centre.shape[0], centre.unit()) : undefined;
}

function* proposeProfiles(file: OpenFile): Iterable<Proposal> {
  for (const [usualGrid, table] of Object.entries(PROFILES_BY_GRID)) {
    for (const [graph, source] of variablesIn(file, table)) {
      if (source.shape.length !== 2) continue;
      const grid = gridOf(source, usualGrid, file);
      if (!grid) continue;
      const axes: SignalItem['axes'] = ['time', 'radial'];
      const radial = { source: grid.path, axes: axes.slice(-grid.shape.length) };
      yield {
        graph,
        items: [
          { ...timeOf(source, 'TIME3'), axes: ['time'] },
          { variable: 'value', source: source.path, axes },
          { variable: 'radial', ...radial, label: COORDINATE_LABELS.rho_tor },
        ],
      };
    }
  }
}

export const transp: Layout = {
  name: 'TRANSP',
  matches: (container) =>
    ['TIME3 X', 'TIME3 XB', 'TIME PCUR BETAT'].some((names) => hasVariables(container, names)),
  refine: (source, file) => ({ ...source, unit: () => unitOf(source, file) }),
  derive: boundary,
  *propose(file): Iterable<Proposal> {
    for (const [graph, source] of variablesIn(file, TRACES)) {
      if (source.shape.length !== 1) continue;
      yield { graph, items: [timeOf(source, 'TIME'), { variable: 'value', source: source.path }] };
    }
    yield* proposeProfiles(file);
    const time: SignalItem[] = [{ variable: 'time', source: '/TIME', axes: ['time'] }];
    const axis = { name: 'magnetic axis', r: '/RAXIS', z: '/YAXIS' };
    yield* proposePositions(file, 'MCE', { ...axis, axes: ['time'] }, time);
    const outline = { name: 'boundary', ...BOUNDARY };
    yield* proposePositions(file, 'PBP', { ...outline, axes: ['time', 'point'] }, time);
  },
};
