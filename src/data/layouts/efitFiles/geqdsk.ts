/** The graphs of a G-EQDSK. */
import { perObject } from '../../memo.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import { SliceGroup } from '../sliceGroup.ts';

const GROUP = '/geqdsk';

const TRACES = {
  IP: 'current',
  PSI_AXIS: 'simag',
  PSI_BOUNDARY: 'sibry',
  Q0: 'q0',
  Q95: 'q95',
  BT: 'bcentr',
  RBT: 'rbt',
  R_AXIS: 'rmaxis',
  Z_AXIS: 'zmaxis',
};
const PROFILES = { Q: 'qpsi', PRESSURE: 'pres', F: 'fpol', PPRIME: 'pprime', FFPRIME: 'ffprim' };

/** Each of these is d(`integral`)/dψ, so the file itself shows what they are divided by. */
const DERIVATIVES = [
  { name: 'pprime', unit: 'Pa/(Wb/rad)', of: 'pres', integral: (p: number) => p },
  { name: 'ffprim', unit: 'T^2 m^2/(Wb/rad)', of: 'fpol', integral: (f: number) => f ** 2 / 2 },
];
type Derivative = (typeof DERIVATIVES)[number];

/** A pedestal on a coarse grid makes a derivative miss its differences by less than this factor. */
const MAX_SLOPE_MISFIT = 1.5;
const FLUX_FACTORS = [1, 2 * Math.PI, 1 / (2 * Math.PI)];

/** Returns the median, over the times, of the slope of a profile over its stored derivative. */
function slopeRatio(group: SliceGroup, { name, of, integral }: Derivative): number {
  const [stored, profile, axis, boundary] = [name, of, 'simag', 'sibry'].map((source) =>
    group.values(source),
  );
  const width = stored.length / axis.length;
  const ratios = axis.map((onAxis, slice) => {
    let change = 0;
    let sum = 0;
    let intervals = 0;
    for (let i = slice * width + 1; i < (slice + 1) * width; i++) {
      if (Number.isNaN(stored[i] + stored[i - 1] + profile[i] + profile[i - 1])) continue;
      change += Math.abs(integral(profile[i]) - integral(profile[i - 1]));
      sum += Math.abs(stored[i] + stored[i - 1]) / 2;
      intervals++;
    }
    return change / ((sum / intervals) * Math.abs(boundary[slice] - onAxis));
  });
  const known = ratios.filter(Number.isFinite).sort();
  return known[known.length >> 1] ?? 1;
}

/** Writers that divide ψ by 2π can forget p′ and FF′. A derivative that no such factor fits has none. */
const factorsOf = perObject((file: OpenFile) => {
  const group = new SliceGroup(file, GROUP);
  return DERIVATIVES.map((derivative) => {
    const ratio = slopeRatio(group, derivative);
    const fits = (factor: number): boolean =>
      Math.max(ratio / factor, factor / ratio) < MAX_SLOPE_MISFIT;
    return { ...derivative, factor: FLUX_FACTORS.find(fits) };
  });
});

/** Returns the unit of p′ or FF′ for a flux in Wb/rad, and undefined for any other source. */
export function derivativeUnit(file: OpenFile, path: string): string | undefined {
  const index = DERIVATIVES.findIndex(({ name }) => path === `${GROUP}/${name}`);
  if (index < 0) return undefined;
  const { unit, factor = 1 } = factorsOf(file)[index];
  return factor === 1 ? unit : `${factor} ${unit}`;
}

export function* proposeGeqdsk(file: OpenFile): Iterable<Proposal> {
  const group = new SliceGroup(file, GROUP);
  const axes = (['r', 'z'] as const).map((axis) => group.item(axis, axis, axis));
  yield* group.propose('MEP', [group.item('value', 'psirz', 'z', 'r'), ...axes]);
  for (const [graph, name] of Object.entries(TRACES)) {
    yield* group.propose(graph, [group.item('value', name)]);
  }
  for (const [graph, name] of Object.entries(PROFILES)) {
    const misfit = factorsOf(file).find(
      (derivative) => derivative.name === name && !derivative.factor,
    );
    yield* group.propose(
      graph,
      [group.item('value', name, 'radial'), group.radial('psi_n', 'psi_n')],
      misfit && `${name} does not agree with the slope of ${misfit.of}, so its unit is in doubt.`,
    );
  }
  yield* group.propose('MCE', group.positions('magnetic axis', 'rmaxis', 'zmaxis'));
  yield* group.propose('PBP', group.positions('boundary', 'rbbbs', 'zbbbs', 'point'));
  yield* group.propose('TCL', group.positions('limiter', 'rlim', 'zlim', 'point'));
}
