/**
 * A Solov'ev equilibrium, in COCOS 1, whose every quantity is a formula:
 *
 *   ψ = ψ₀ + c ((R² − R₀²)²/4 + (R² + g)(Z − Z₀)²/κ²),   μ₀p′ = −2c (1 + 1/κ²),   FF′ = −2cg/κ²
 */
import { MU0 } from '../../src/physics/constants.ts';
import { hdf5File, linspace, type Tree } from './hdf5.ts';
import { succeed, type Account } from './serverClient.ts';

const [R0, Z0, G, KAPPA, C, PSI_AXIS, SPAN] = [1.7, 0.05, 2, 2, 0.25, -0.1, 0.16];
const [FIELD, FIELD_RADIUS] = [2, 1.65];

const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
const midpoints = (count: number) => Array.from({ length: count }, (_, k) => (k + 0.5) / count);

function surface(psiN: number, turn: number): number[] {
  const size = Math.sqrt((SPAN * psiN) / C);
  const r = Math.sqrt(R0 ** 2 + 2 * size * Math.cos(2 * Math.PI * turn));
  return [r, Z0 + (KAPPA * size * Math.sin(2 * Math.PI * turn)) / Math.sqrt(r * r + G)];
}

/** ∮ h(R) dl/|∇ψ| on a surface. An area is κ dψ dθ / (2cR √(R² + g)). */
const around = (psiN: number, h: (r: number) => number) =>
  ((Math.PI * KAPPA) / C) *
  mean(
    midpoints(64)
      .map((turn) => surface(psiN, turn)[0])
      .map((r) => h(r) / (r * Math.sqrt(r * r + G))),
  );

const pprime = (-2 * C * (1 + 1 / KAPPA ** 2)) / MU0;
const ffprime = (-2 * C * G) / KAPPA ** 2;
const f = (psiN: number) =>
  Math.sqrt((FIELD * FIELD_RADIUS) ** 2 + 2 * ffprime * SPAN * (psiN - 1));
const q = (psiN: number) => (f(psiN) * around(psiN, (r) => 1 / r)) / (2 * Math.PI);
const toroidalFlux = (psiN: number) => psiN * mean(midpoints(40).map((x) => q(x * psiN)));

export const SOLOVEV = {
  axis: [R0, Z0],
  psiAxis: PSI_AXIS,
  psiBoundary: PSI_AXIS + SPAN,
  field: FIELD,
  fieldRadius: FIELD_RADIUS,
  ip: -SPAN * mean(midpoints(40).map((x) => around(x, (r) => r * pprime + ffprime / (MU0 * r)))),
  psi: (r: number, z: number) =>
    PSI_AXIS + C * ((r * r - R0 ** 2) ** 2 / 4 + ((r * r + G) * (z - Z0) ** 2) / KAPPA ** 2),
  pprime,
  ffprime,
  pressure: (psiN: number) => pprime * SPAN * (psiN - 1),
  f,
  q,
};

export const COORDINATES = {
  '$\\psi_N$': (psiN: number) => psiN,
  '$\\rho_{pol}$': Math.sqrt,
  '$\\rho_{tor}$': (psiN: number) => Math.sqrt(toroidalFlux(psiN) / toroidalFlux(1)),
  '$r/a$': (psiN: number) =>
    (surface(psiN, 0)[0] - surface(psiN, 0.5)[0]) / (surface(1, 0)[0] - surface(1, 0.5)[0]),
  '$\\psi$': (psiN: number) => PSI_AXIS + SPAN * psiN,
  '$\\rho$': (psiN: number) => psiN ** 0.6,
};

const ALL = 'MEP IP PSI_AXIS PSI_BOUNDARY MCE PBP TCL BT RBT Q PRESSURE F PPRIME FFPRIME';

export interface SolovevOptions {
  /** The graphs to map, which are all that a G-EQDSK holds by default. */
  graphs?: string;
  times?: number[];
  coordinate?: keyof typeof COORDINATES;
  r?: number[];
  z?: number[];
  /** The signs by which these quantities are multiplied. */
  signs?: Partial<Record<'flux' | 'current' | 'field' | 'q', number>>;
  /** Changes the file's datasets, which have the keys of their graphs, before it is written. */
  alter?: (datasets: Record<string, { data: number[]; times: number[] }>) => void;
  fields?: Record<string, string>;
}

/** Uploads the equilibrium under names that no layout knows, and maps it by hand. */
export async function uploadSolovev(account: Account, options: SolovevOptions = {}) {
  const { graphs = ALL, times = [0.1, 0.2, 0.3], coordinate = '$\\psi_N$', alter } = options;
  const { r = linspace(0.95, 2.3, 41), z = linspace(-1, 1.1, 49) } = options;
  const sign = { flux: 1, current: 1, field: 1, q: 1, ...options.signs };
  const levels = linspace(0, 1, 41).map((x) => x * x);
  const outline = linspace(0, 1, 101).map((turn) => surface(1, turn));
  // The limiter touches the plasma on its outer side.
  const wall = [
    [1, -0.9],
    [outline[0][0], -0.9],
    [outline[0][0], 1],
    [1, 1],
    [1, -0.9],
  ];
  const profile = (unit: string, value: (psiN: number) => number) => [
    unit,
    [levels.length],
    levels.map(value),
  ];
  const content = {
    MEP: [
      'Wb/rad',
      [z.length, r.length],
      z.flatMap((atZ) => r.map((atR) => sign.flux * SOLOVEV.psi(atR, atZ))),
    ],
    IP: ['A', [], [sign.current * SOLOVEV.ip]],
    PSI_AXIS: ['Wb/rad', [], [sign.flux * PSI_AXIS]],
    PSI_BOUNDARY: ['Wb/rad', [], [sign.flux * SOLOVEV.psiBoundary]],
    BT: ['T', [], [sign.field * FIELD]],
    RBT: ['T m', [], [sign.field * FIELD * FIELD_RADIUS]],
    MCE: ['m', [2], SOLOVEV.axis],
    PBP: ['m', [outline.length, 2], outline.flat()],
    TCL: ['m', [wall.length, 2], wall.flat()],
    Q: profile('1', (psiN) => sign.q * q(psiN)),
    PRESSURE: profile('Pa', SOLOVEV.pressure),
    F: profile('T m', (psiN) => sign.field * f(psiN)),
    PPRIME: profile('Pa/(Wb/rad)', () => sign.flux * pprime),
    FFPRIME: profile('T^2 m^2/(Wb/rad)', () => sign.flux * ffprime),
    PSI_N_PROFILE: profile('1', (psiN) => psiN),
  } as Record<string, [string, number[], number[]]>;
  const keys = graphs.split(' ');
  const datasets = Object.fromEntries(
    keys.map((key) => [key, { data: times.flatMap(() => content[key][2]), times }]),
  );
  alter?.(datasets);

  const tree: Tree = { across: r, up: z, out: levels.map(COORDINATES[coordinate]) };
  keys.forEach((key, k) => {
    const { data, times: own } = datasets[key];
    tree[`k${k}/when`] = own;
    tree[`k${k}/what`] = { data, shape: [own.length, ...content[key][1]] };
  });
  const file = await account.upload(hdf5File(tree), 'solovev.h5', options.fields);
  const path = `${account.workspace}/files/${file.id}`;
  for (const [k, key] of keys.entries()) {
    const [unit, shape] = content[key];
    const item = (variable: string, source: string, source_unit: string, ...axes: unknown[]) => ({
      variable,
      source,
      source_unit,
      axes,
    });
    const value = (variable: string, ...axes: unknown[]) =>
      item(variable, `/k${k}/what`, unit, 'x', ...axes);
    const along = (variable: string, source: string, own: string) =>
      item(variable, source, own, variable);
    const point = key === 'MCE' ? [] : ['point'];
    const radialUnit = coordinate === '$\\psi$' ? 'Wb/rad' : '1';
    let items: object[] = [value('y')];
    if (key === 'MEP') {
      const [alongR, alongZ] = ['extra_dimension1', 'extra_dimension2'];
      items = [
        value('y', alongZ, alongR),
        along(alongR, '/across', 'm'),
        along(alongZ, '/up', 'm'),
      ];
    } else if (unit === 'm') items = [value('y1', ...point, 0), value('y2', ...point, 1)];
    else if (shape.length > 0) {
      items = [
        value('y', 'extra_dimension'),
        { ...along('extra_dimension', '/out', radialUnit), label: coordinate },
      ];
    }
    await succeed(
      account.post(`${path}/graphs/${key}/map/`, [along('x', `/k${k}/when`, 's'), ...items]),
    );
  }
  return { id: file.id, path };
}
