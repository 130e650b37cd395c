/** In this analytic discharge every value is a formula, so a test knows the right answer anywhere. */
import type { Node } from './hdf5Tree.ts';

const DEFAULTS = {
  /** The number of times at which there are profiles, maps and curves. */
  frames: 21,
  /** The number of samples in a trace. With 0, the traces have the times of the frames. */
  samples: 0,
  radialPoints: 11,
  nr: 33,
  nz: 49,
  boundaryPoints: 65,
  /** The length of the discharge [s]. */
  duration: 1,
  timeShift: 0,
  /** This factor multiplies currents, flux and temperatures. */
  scale: 1,
  /** The plasma is moved by these distances [m]. */
  shiftR: 0,
  shiftZ: 0,
};
export type DischargeOptions = Partial<typeof DEFAULTS>;

export const linspace = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / Math.max(1, count - 1));

const MINOR_RADIUS = 0.5;
const HALF_HEIGHT = 0.8;

const rectangle = (r: number, z: number, width: number, height: number): number[][] =>
  [-1, 1, 1, -1, -1].map((u, i) => [r + (u * width) / 2, z + ([-1, -1, 1, 1, -1][i] * height) / 2]);

const COIL_PLACES = [
  [0.8, 0],
  [1.3, 1.45],
  [2.8, 0.6],
  [2.8, -0.6],
  [1.3, -1.45],
];

export function discharge(options: DischargeOptions = {}) {
  const { frames, samples, radialPoints, nr, nz, boundaryPoints, ...rest } = {
    ...DEFAULTS,
    ...options,
  };
  const { duration, timeShift, scale, shiftR, shiftZ } = rest;
  const times = linspace(timeShift, timeShift + duration, frames);
  const traceTimes = samples ? linspace(timeShift, timeShift + duration, samples) : times;
  const rho = linspace(0, 1, radialPoints);
  const r = linspace(1, 2.6, nr);
  const z = linspace(-1.2, 1.2, nz);

  const phase = (t: number): number => (t - timeShift) / duration;
  const ip = (t: number): number => scale * 1e6 * (0.4 + 0.8 * Math.sin(Math.PI * phase(t)));
  const te = (t: number, x: number): number =>
    scale * (50 + (1000 + 2000 * phase(t)) * (1 - x * x) ** 2);
  const ne = (t: number, x: number): number => 1e19 * (1 + (2 + phase(t)) * (1 - x * x));
  const q = (t: number, x: number): number => 1 + (3 - phase(t)) * x * x;
  const axis = (t: number): number[] => [1.8 + shiftR, shiftZ - 0.1 + 0.3 * phase(t)];
  /** The flux [Wb/rad] is least on the axis, and zero on an upright ellipse round it. */
  const psiAxis = (t: number): number => -scale * (0.3 + 0.2 * phase(t));
  const psi = (t: number, atR: number, atZ: number): number => {
    const [r0, z0] = axis(t);
    return psiAxis(t) * (1 - ((atR - r0) / MINOR_RADIUS) ** 2 - ((atZ - z0) / HALF_HEIGHT) ** 2);
  };
  const boundary = (t: number): number[][] =>
    linspace(0, 2 * Math.PI, boundaryPoints).map((angle) => [
      axis(t)[0] + MINOR_RADIUS * Math.cos(angle),
      axis(t)[1] + HALF_HEIGHT * Math.sin(angle),
    ]);
  /** The X-point only marks the foot of the boundary, and the flux has no saddle there. */
  const xPoint = (t: number): number[] => [axis(t)[0], axis(t)[1] - HALF_HEIGHT];
  const coilCurrent = (t: number, coil: number): number =>
    scale * 1e4 * (coil + 1) * Math.cos(phase(t) + coil);

  const traceTimePath = samples ? 'traces/time' : 'time';
  const trace = (value: (t: number) => number, units: string): Node => ({
    data: traceTimes.map(value),
    units,
    scales: [traceTimePath],
  });
  const perFrame = (value: (t: number) => number, units: string): Node => ({
    data: times.map(value),
    units,
    scales: ['time'],
  });
  const profile = (value: (t: number, x: number) => number, units: string): Node => ({
    data: times.flatMap((t) => rho.map((x) => value(t, x))),
    shape: [frames, radialPoints],
    units,
    scales: ['time', 'rho'],
  });
  const pair = (name: string, part: (index: number) => Node): Record<string, Node> => ({
    [`${name}_r`]: part(0),
    [`${name}_z`]: part(1),
  });
  const outline = (name: string, points: number[][]) =>
    pair(name, (i) => ({ data: points.map((point) => point[i]), units: 'm' }));

  const tree: Record<string, Node> = {
    time: { data: times, units: 's' },
    [traceTimePath]: { data: traceTimes, units: 's' },
    rho: { data: rho, units: '1' },
    r: { data: r, units: 'm' },
    z: { data: z, units: 'm' },
    ip: trace(ip, 'A'),
    vloop: trace((t) => 1 + Math.cos(Math.PI * phase(t)), 'V'),
    q95: trace((t) => q(t, 0.95), '1'),
    kappa: trace(() => HALF_HEIGHT / MINOR_RADIUS, '1'),
    ...Object.fromEntries(
      COIL_PLACES.map((_, i) => [`coil_currents/PF${i + 1}`, trace((t) => coilCurrent(t, i), 'A')]),
    ),
    te: profile(te, 'eV'),
    ti: profile((t, x) => 0.8 * te(t, x), 'eV'),
    ne: profile(ne, 'm^-3'),
    q: profile(q, '1'),
    psi: {
      *blocks() {
        for (const t of times) {
          const [r0, z0] = axis(t);
          const across = r.map((atR) => psi(t, atR, z0));
          const up = z.map((atZ) => psi(t, r0, atZ) - psiAxis(t));
          const map = new Float32Array(nr * nz);
          for (let j = 0; j < nz; j++)
            for (let i = 0; i < nr; i++) map[j * nr + i] = across[i] + up[j];
          yield map;
        }
      },
      shape: [frames, nz, nr],
      chunks: [1, nz, nr],
      units: 'Wb/rad',
      scales: ['time', 'z', 'r'],
    },
    psi_axis: perFrame(psiAxis, 'Wb/rad'),
    psi_boundary: perFrame(() => 0, 'Wb/rad'),
    ...pair('boundary', (i) => ({
      data: times.flatMap((t) => boundary(t).map((point) => point[i])),
      shape: [frames, boundaryPoints],
      units: 'm',
      scales: ['time'],
    })),
    ...pair('axis', (i) => perFrame((t) => axis(t)[i], 'm')),
    ...pair('xpoint', (i) => perFrame((t) => xPoint(t)[i], 'm')),
    ...outline('limiter', rectangle(1.8, 0, 1.4, 2.2)),
    ...outline('vessel', rectangle(1.8, 0, 1.6, 2.5)),
    ...outline(
      'coil_outlines',
      COIL_PLACES.flatMap(([atR, atZ]) => [...rectangle(atR, atZ, 0.15, 0.2), [NaN, NaN]]),
    ),
  };
  const formulas = { ip, te, ne, q, psi, psiAxis, axis, boundary, xPoint, coilCurrent };
  return { tree, times, traceTimes, rho, r, z, ...formulas };
}
