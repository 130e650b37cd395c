/**
 * VMEC's `wout` holds one equilibrium as Fourier series on surfaces of toroidal flux, and no flux
 * map. Its radial coordinate is s = Φ/Φ_edge, so its profiles are drawn against ρ_tor = √s.
 */
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import { readAll, type SourceArray } from '../sources/sourceArray.ts';
import { fourierCurve, type Harmonic } from './fourierCurve.ts';
import { derivedProfile, hasVariables, proposeEach, proposePositions } from './namedVariables.ts';
import { assumed, withDimensions, withUnit } from './refine.ts';

/** `Aminor_p` is left out, because it is the radius of a circle of equal area and no half-width. */
const SCALARS = {
  IP: 'ctor',
  BT: 'b0',
  RBT: 'rbtor',
  BETA_P: 'betapol',
  BETA_T: 'betator',
  VOLUME: 'volume_p',
};
const PROFILES = { PRESSURE: 'presf', Q: 'q' };

const UNITS: Record<string, string> = {
  '/ctor': 'A',
  '/b0': 'T',
  '/rbtor': 'T m',
  '/volume_p': 'm^3',
  '/presf': 'Pa',
  '/pres': 'Pa',
  '/phi': 'Wb',
  '/raxis_cc': 'm',
  '/zaxis_cs': 'm',
};

const FULL_MESH = '/rho_tor_norm';
const HALF_MESH = '/rho_tor_norm_half';
/** These lie halfway between the surfaces. Their first entry would lie inside the axis, and is a zero. */
const ON_HALF_MESH = /^\/(iotas|mass|pres|beta_vol|buco|bvco|vp|phips|over_r)$/;
const ON_FULL_MESH = /^\/(iotaf|q_factor|presf|phi|phipf|chi|chipf|jcuru|jcurv|jdotb|bdotgradv)$/;

/** The second of each pair is present only if the plasma is not up-down symmetric. */
const BOUNDARY_SERIES: Partial<Record<string, Record<Harmonic['wave'], string>>> = {
  '/boundary_r': { cos: '/rmnc', sin: '/rmns' },
  '/boundary_z': { sin: '/zmns', cos: '/zmnc' },
};
const MAX_MODES = 1000;

/** Returns the outermost surface of an axisymmetric plasma. */
function boundary(path: string, file: OpenFile): SourceArray | undefined {
  const series = BOUNDARY_SERIES[path];
  const numbers = series && file.number('/ntor') === 0 ? file.usable('/xm') : undefined;
  if (!series || numbers?.shape.length !== 1 || numbers.shape[0] > MAX_MODES) return undefined;
  const modes = readAll(numbers);
  const harmonics = (['cos', 'sin'] as const).flatMap((wave) => {
    const stored = file.usable(series[wave]);
    if (stored?.shape.length !== 2 || stored.shape[1] !== modes.length) return [];
    return Array.from(modes, (mode, i) => ({
      mode,
      wave,
      amplitudes: () => stored.read({ start: [stored.shape[0] - 1, i], count: [1, 1] }),
    }));
  });
  return harmonics.length > 0 ? fourierCurve(path, harmonics, 1, assumed('m')) : undefined;
}

function derive(path: string, file: OpenFile): SourceArray | undefined {
  if (path === '/q')
    return derivedProfile(path, file.usable('/iotaf'), (iota) => (iota === 0 ? NaN : 1 / iota));
  if (path !== FULL_MESH && path !== HALF_MESH) return boundary(path, file);
  // The toroidal flux of a reversed-field pinch does not rise all the way to the edge.
  if (file.number('/lrfp__logical__')) return undefined;
  return derivedProfile(path, file.usable('/phi'), (flux, i, all) => {
    const enclosed = path === FULL_MESH ? flux : (all[i - 1] + flux) / 2;
    return Math.sqrt(Math.abs(enclosed / all[all.length - 1]));
  });
}

export const vmec: Layout = {
  name: 'VMEC',
  matches: (container) => hasVariables(container, 'rmnc zmns iotaf presf'),
  refine(source) {
    const { path } = source;
    const measured = withUnit(source, () =>
      path === '/betator' ? { text: '1' } : assumed(UNITS[path]),
    );
    if (ON_HALF_MESH.test(path)) return withDimensions(measured, () => [{ scale: HALF_MESH }]);
    return ON_FULL_MESH.test(path)
      ? withDimensions(measured, () => [{ scale: FULL_MESH }])
      : measured;
  },
  derive,
  *propose(file): Iterable<Proposal> {
    yield* proposeEach(file, SCALARS);
    const label = COORDINATE_LABELS.rho_tor;
    yield* proposeEach(file, PROFILES, [{ variable: 'radial', source: FULL_MESH, label }]);
    const outline = { name: 'boundary', r: '/boundary_r', z: '/boundary_z' };
    yield* proposePositions(file, 'PBP', { ...outline, axes: [0, 'point'] });
    if (file.number('/ntor') !== 0) return;
    // The axis has a height only where the plasma is not up-down symmetric.
    const z = file.usable('/zaxis_cc') ? '/zaxis_cc' : '/zaxis_cs';
    yield* proposePositions(file, 'MCE', { name: 'magnetic axis', r: '/raxis_cc', z });
  },
};
