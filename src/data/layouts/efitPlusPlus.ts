/**
 * EFIT++ writes `efitOut.nc` with its groups at the root, and MAST-U's files have them under `/epm`
 * or `/epq`. Time is the first axis, maps are [t, R, Z], and units are SI with flux per radian.
 */
import { posix } from 'node:path';
import type { Container } from '../containers/container.ts';
import { MAX_FRAMES } from '../limits.ts';
import type { AxisUse, SignalItem } from '../mapping/apiItems.ts';
import { COORDINATE_LABELS } from '../mapping/coordinates.ts';
import { perObject } from '../memo.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import { readAll, sizeOf, type SourceArray, type SourceUnit } from '../sources/sourceArray.ts';
import { withGaps } from './arithmetic.ts';
import { assumed, withDimensions, withLastLabels, withUnit } from './refine.ts';

/** Each graph has its unit, and the paths that versions of the code give it, below the root. */
type Table = Record<string, [unit: string, ...paths: string[]]>;

const GLOBALS = 'output/globalParameters';
const SHAPE = 'output/separatrixGeometry';
const FLUX_FUNCTIONS = 'output/fluxFunctionProfiles';
const GRIDS = 'output/profiles2D';

const TRACES: Table = {
  IP: ['A', `${GLOBALS}/plasmaCurrent`],
  Q0: ['1', `${GLOBALS}/q0`],
  Q95: ['1', `${GLOBALS}/q95`],
  BETA_P: ['1', `${GLOBALS}/betap`],
  BETA_T: ['1', `${GLOBALS}/betat`],
  BETA_N: ['1', `${GLOBALS}/betan`],
  LI: ['1', `${GLOBALS}/li3`, `${GLOBALS}/li1`],
  W: ['J', `${GLOBALS}/plasmaEnergy`],
  BT: ['T', `${GLOBALS}/bvacRgeom`],
  RBT: ['T m', 'input/bVacRadiusProduct/values', 'input/bVacRadiusProduct'],
  PSI_AXIS: ['Wb/rad', `${GLOBALS}/psiAxis`],
  PSI_BOUNDARY: ['Wb/rad', `${GLOBALS}/psiBoundary`],
  R_AXIS: ['m', `${GLOBALS}/magneticAxis/R`, `${GLOBALS}/magneticAxisR`],
  Z_AXIS: ['m', `${GLOBALS}/magneticAxis/Z`, `${GLOBALS}/magneticAxisZ`],
  R_CENTROID: ['m', `${GLOBALS}/currentCentroid/R`],
  Z_CENTROID: ['m', `${GLOBALS}/currentCentroid/Z`],
  R_GEO: ['m', `${SHAPE}/geometricAxis/R`, `${SHAPE}/rGeom`],
  KAPPA: ['1', `${SHAPE}/elongation`],
  A_MINOR: ['m', `${SHAPE}/minorRadius`],
  VOLUME: ['m^3', `${GLOBALS}/plasmaVolume`],
};

const PROFILES: Table = {
  Q: ['1', `${FLUX_FUNCTIONS}/q`],
  PRESSURE: ['Pa', `${FLUX_FUNCTIONS}/staticPressure`],
  PSI_PROFILE: ['Wb/rad', `${FLUX_FUNCTIONS}/poloidalFlux`],
  F: ['T m', `${FLUX_FUNCTIONS}/rBphi`],
  PPRIME: ['Pa/(Wb/rad)', `${FLUX_FUNCTIONS}/staticPPrime`],
  FFPRIME: ['T^2 m^2/(Wb/rad)', `${FLUX_FUNCTIONS}/ffPrime`],
};

const MAPS: Table = { MEP: ['Wb/rad', `${GRIDS}/poloidalFlux`], J_MAP: ['A/m^2', `${GRIDS}/jphi`] };

/** In these paths, `#` stands for R or Z, in the case that the file has. */
const xPoints = (nth: number): string[] =>
  [`dndXpoint${nth}#`, 'dndXpointCoords/#', 'xpointCoords/#', 'xpointCoords#', 'xpoint#'].map(
    (name) => `${SHAPE}/${name}`,
  );
const POINTS: Record<string, [name: string, ...paths: string[]]> = {
  MCE: ['magnetic axis', `${GLOBALS}/magneticAxis/#`, `${GLOBALS}/magneticAxis#`],
  XP1PE: ['X-point', ...xPoints(1)],
  XP2PE: ['X-point', ...xPoints(2)],
};
const BOUNDARIES = ['boundaryCoords/#', 'boundaryCoords#', '#Boundary'];

/** Any other status is a slice without plasma, one that did not converge, or a fatal error. */
const CONVERGED = 1;
/** These arrays are the same whether or not a slice converged. */
const COORDINATES = /\/(profiles2D\/[rz]|normalizedPoloidalFlux)$/;
const LENGTHS = /(Axis|Centroid|Coords|[xX]point\d?)\/?[RZ]$|\/[rz](Boundary|Values)?$/;
const MAX_SEARCHED_GROUPS = 50;

const rootOf = perObject((container: Container): string | undefined =>
  [
    '',
    ...[...container.children('/')].slice(0, MAX_SEARCHED_GROUPS).map((name) => `/${name}`),
  ].find((root) => container.entry(`${root}/${GRIDS}/poloidalFlux`)),
);

const sourceAt = (file: OpenFile, path: string): SourceArray | undefined =>
  file.usable(`${rootOf(file.container)}/${path}`);

function unitOf(root: string, path: string, file: OpenFile): SourceUnit | undefined {
  if (LENGTHS.test(path)) {
    // The unit of a record of R and Z is stated once, for both.
    const text = file.container.attributes(posix.dirname(`${root}/${path}`)).text('units');
    return text ? { text } : assumed('m');
  }
  if (path === 'time') return assumed('s');
  const tables = Object.values({ ...TRACES, ...PROFILES, ...MAPS });
  const [text] = tables.find(([, ...paths]) => paths.includes(path)) ?? [];
  return text === '1' ? undefined : assumed(text);
}

/** The arrays of X-points have a fixed length, and a count says how many of them exist. */
function withoutUnusedXPoints(source: SourceArray, root: string, file: OpenFile): SourceArray {
  const [, stem, nth] = /\/(dndXpoint|xpoint)([12])?(?:Coords\/?)?[RZ]$/.exec(source.path) ?? [];
  const counts = stem ? file.usable(`${root}/${SHAPE}/${stem}Count`) : undefined;
  if (counts?.shape.join() !== String(source.shape[0])) return source;
  if (source.shape.length === 1)
    return withGaps(source, counts, (count) => count < Number(nth ?? 1));
  return {
    ...source,
    read(slab) {
      const own = counts.read({ start: [slab.start[0]], count: [slab.count[0]] });
      const points = slab.count[1];
      const isUnused = (i: number): boolean =>
        slab.start[1] + (i % points) >= own[Math.floor(i / points)];
      return source.read(slab).map((value, i) => (isUnused(i) ? NaN : value));
    },
  };
}

function refine(source: SourceArray, file: OpenFile): SourceArray {
  // A file may hold both of MAST-U's reconstructions, and each has its own status.
  const [, root, path] = /^(.*?)\/((?:output|input)\/.+|time)$/.exec(source.path) ?? [];
  if (!path) return source;
  const measured = withUnit(source, () => unitOf(root, path, file));
  if (!/^output\/|^input\/(bVacRadiusProduct|.*\/computed$)/.test(path)) return measured;
  const status = file.usable(`${root}/equilibriumStatusInteger`);
  const hasStatus = status?.shape.join() === String(source.shape[0]) && !COORDINATES.test(path);
  const valid = withGaps(
    withoutUnusedXPoints(measured, root, file),
    hasStatus ? status : undefined,
    (flag) => flag !== CONVERGED,
  );
  if (source.shape.length < 2) return valid;
  const timed = withDimensions(valid, () => [{ label: 'time' }]);
  const isMap = path.startsWith(GRIDS) && source.shape.length === 3;
  return isMap ? withLastLabels(timed, ['R', 'Z']) : timed;
}

/** A grid that is stored for each time is taken from a converged slice, unless it moves. */
function gridItem(file: OpenFile, variable: 'r' | 'z'): SignalItem | undefined {
  const grid = sourceAt(file, `${GRIDS}/${variable}`);
  if (grid?.shape.length !== 2) return grid && { variable, source: grid.path };
  const status = sourceAt(file, 'equilibriumStatusInteger');
  const flags = status && sizeOf(status) === grid.shape[0] && sizeOf(grid) <= MAX_FRAMES;
  const slices = flags
    ? [...readAll(status)].flatMap((flag, slice) => (flag === CONVERGED ? slice : []))
    : [];
  const rows = slices.map((slice) => grid.read({ start: [slice, 0], count: [1, grid.shape[1]] }));
  const isFixed = new Set(rows.map((row) => row.join())).size === 1;
  return { variable, source: grid.path, axes: [isFixed ? slices[0] : 'time', variable] };
}

/** Returns the items of the R and the Z at a path with a `#`, or none if the file lacks them. */
function pairAt(
  file: OpenFile,
  path: string,
  name: string,
  axesFor: (rank: number) => AxisUse[] | undefined,
): SignalItem[] {
  const [r, z] = ['R', 'Z'].map(
    (part) =>
      sourceAt(file, path.replace('#', part)) ??
      sourceAt(file, path.replace('#', part.toLowerCase())),
  );
  if (!r || !z) return [];
  const axes = axesFor(r.shape.length);
  return [
    { variable: 'r', source: r.path, axes, series_names: [name] },
    { variable: 'z', source: z.path, axes },
  ];
}

function* proposeOutlines(file: OpenFile, time: SignalItem): Iterable<Proposal> {
  for (const [graph, [name, ...paths]] of Object.entries(POINTS)) {
    const nth = graph === 'XP2PE' ? 1 : 0;
    for (const path of paths) {
      const pair = pairAt(file, path, name, (rank) => (rank === 1 ? ['time'] : ['time', nth]));
      const isFirstOnly = nth === 1 && pair[0]?.axes?.length === 1 && !path.includes('2#');
      if (pair.length > 0 && !isFirstOnly) yield { graph, items: [time, ...pair] };
    }
  }
  for (const path of BOUNDARIES) {
    const pair = pairAt(file, `${SHAPE}/${path}`, 'boundary', () => ['time', 'point']);
    if (pair.length > 0) yield { graph: 'PBP', items: [time, ...pair] };
  }
  // Later versions have a group for each of several limiters.
  const several = file.container.children(`${rootOf(file.container)}/input/limiters`);
  const limiters = ['limiter', ...[...several].map((name) => `limiters/${name}`)].flatMap((group) =>
    pairAt(file, `input/${group}/#Values`, posix.basename(group), (rank) =>
      rank === 1 ? ['point'] : [0, 'point'],
    ),
  );
  if (limiters.length > 0) yield { graph: 'TCL', items: limiters };
}

function* propose(file: OpenFile): Iterable<Proposal> {
  const time: SignalItem = { variable: 'time', source: `${rootOf(file.container)}/time` };
  const radial: SignalItem = {
    variable: 'radial',
    source: `${rootOf(file.container)}/${FLUX_FUNCTIONS}/normalizedPoloidalFlux`,
    label: COORDINATE_LABELS.psi_n,
  };
  const grid = [gridItem(file, 'r') ?? [], gridItem(file, 'z') ?? []].flat();
  const kinds: [Table, AxisUse[], SignalItem[]][] = [
    [TRACES, ['time'], []],
    [PROFILES, ['time', 'radial'], [radial]],
    [MAPS, ['time', 'r', 'z'], grid],
  ];
  for (const [table, axes, coordinates] of kinds) {
    for (const [graph, [, ...paths]] of Object.entries(table)) {
      for (const { path } of paths.flatMap((own) => sourceAt(file, own) ?? [])) {
        const doubt = path.endsWith('/li1')
          ? 'It is li(1), where other files give li(3).'
          : undefined;
        yield {
          graph,
          items: [time, { variable: 'value', source: path, axes }, ...coordinates],
          doubt,
        };
      }
    }
  }
  yield* proposeOutlines(file, time);
}

export const efitPlusPlus: Layout = {
  name: 'EFIT++',
  matches: (container) => rootOf(container) !== undefined,
  refine,
  propose,
};
