/** Lists what a simulation's file holds. Programs read these names, so none may be changed or removed. */
import type { Point } from '../../geometry/polygon.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import { PROFILES, SCALARS, type Snapshot, type Quantity } from '../../physics/run/outputs.ts';

export const SOFTWARE = 'Separatrix';
/** The root's attribute `content` says this in a reconstruction's file. A run's file has none. */
export const RECONSTRUCTION = 'reconstruction';

/** A dataset that no step changes. It lies `along` a dimension scale, or else is one itself. */
export interface FixedDataset extends Quantity {
  name: string;
  along?: string;
  values: Float64Array | string[];
}

/** A dataset to which each step adds one number, or one row `along` a dimension scale. */
export interface RecordedDataset<Step = Snapshot> extends Quantity {
  name: string;
  along?: string;
  of(step: Step): ArrayLike<number>;
}

export const COORDINATES = [
  ['r', 'Major radius'],
  ['z', 'Height'],
];

const closed = (points: readonly Point[]): Point[] => [...points, points[0]];

export const pointScale = (name: string, length: number): FixedDataset => ({
  name: `${name}_point`,
  unit: '1',
  description: 'Index of a point',
  values: Float64Array.from({ length }, (_, index) => index),
});

/** Returns the datasets of some closed outlines, which are joined with NaN between them. */
function outlines(name: string, what: string, polygons: (readonly Point[])[]): FixedDataset[] {
  const points = polygons.flatMap((polygon): Point[] => [[NaN, NaN], ...closed(polygon)]).slice(1);
  const scale = pointScale(name, points.length);
  return [
    scale,
    ...COORDINATES.map(([part, meaning], i) => ({
      name: `${name}_${part}`,
      along: scale.name,
      unit: 'm',
      description: `${meaning} of ${what}`,
      values: Float64Array.from(points, (point) => point[i]),
    })),
  ];
}

export function named(name: string, what: string, all: { name: string }[]): FixedDataset {
  return { name, unit: '', description: `Name of ${what}`, values: all.map((one) => one.name) };
}

export const gridContents = ({
  rho,
  r,
  z,
  boundarySize,
}: Record<'rho' | 'r' | 'z', Float64Array> & { boundarySize: number }): FixedDataset[] => [
  { name: 'rho', unit: '1', description: 'Normalised toroidal-flux radius', values: rho },
  { name: 'r', unit: 'm', description: 'Major radius', values: r },
  { name: 'z', unit: 'm', description: 'Height', values: z },
  pointScale('boundary', boundarySize + 1),
];

export function machineContents(machine: Machine): FixedDataset[] {
  const { circuits, probes, loops, vessel, passives, limiter } = machine;
  const property = (
    along: string,
    part: string,
    unit: string,
    description: string,
    values: number[],
  ): FixedDataset => ({
    name: `${along}_${part}`,
    along,
    unit,
    description,
    values: Float64Array.from(values),
  });
  const positions = (along: string, all: { r: number; z: number }[]): FixedDataset[] =>
    COORDINATES.map(([part, meaning]) =>
      property(
        along,
        part,
        'm',
        `${meaning} of the ${along}`,
        all.map((one) => one[part as 'r' | 'z']),
      ),
    );
  const vesselOutlines =
    vessel.length > 0 ? vessel.map(({ points }) => points) : passives.map(({ corners }) => corners);
  return [
    named('coil', 'the circuit', circuits),
    property(
      'coil',
      'turns',
      '1',
      'Turns of one coil: a signal is the current times these',
      circuits.map(({ referenceTurns }) => referenceTurns),
    ),
    named('probe', 'the magnetic probe', probes),
    ...positions('probe', probes),
    property(
      'probe',
      'angle',
      'rad',
      'Direction measured, from +R towards +Z',
      probes.map(({ angle }) => angle),
    ),
    named('loop', 'the flux loop', loops),
    ...positions('loop', loops),
    ...outlines('limiter', 'the limiter', [limiter]),
    ...outlines('vessel', 'the vessel', vesselOutlines),
    ...outlines(
      'coil_outline',
      'the coils',
      circuits.flatMap(({ coils }) => coils.map(({ corners }) => corners)),
    ),
  ].filter(({ values }) => values.length > 0);
}

export const row = <Step = Snapshot>(
  name: string,
  along: string,
  unit: string,
  description: string,
  of: RecordedDataset<Step>['of'],
): RecordedDataset<Step> => ({
  name,
  along,
  unit,
  description,
  of,
});

type Shape = Pick<Snapshot, 'boundary' | 'xPoints' | 'strikePoints'>;

export const SHAPE: RecordedDataset<Shape>[] = COORDINATES.flatMap(([part, meaning], i) => [
  row<Shape>(
    `boundary_${part}`,
    'boundary_point',
    'm',
    `${meaning} of the plasma boundary`,
    ({ boundary }) => closed(boundary).map((point) => point[i]),
  ),
  ...['first', 'second'].map((ordinal, k) => ({
    name: `xpoint${k + 1}_${part}`,
    unit: 'm',
    description: `${meaning} of the ${ordinal} X-point; NaN where there is none`,
    of: ({ xPoints }: Shape) => [xPoints[k]?.[i] ?? NaN],
  })),
  ...['inner', 'outer'].map((side, k) => ({
    name: `strike_${side}_${part}`,
    unit: 'm',
    description: `${meaning} of the ${side} strike point; NaN where there is none`,
    of: ({ strikePoints }: Shape) => [strikePoints[k]?.[i] ?? NaN],
  })),
]);

export const RECORDED: RecordedDataset[] = [
  ...Object.entries(SCALARS).map(([name, quantity]) => ({
    name,
    ...quantity,
    of: ({ scalars }: Snapshot) => [scalars[name as keyof typeof SCALARS]],
  })),
  {
    name: 'growth_rate',
    unit: 's^-1',
    description: 'Growth rate of the vertical instability without feedback',
    of: ({ growthRate }) => [growthRate ?? NaN],
  },
  ...Object.entries(PROFILES).map(([name, { unit, description }]) =>
    row(name, 'rho', unit, description, ({ profiles }) => profiles[name as keyof typeof PROFILES]),
  ),
  ...SHAPE,
  row(
    'coil_currents',
    'coil',
    'A',
    'Current of the circuit, along the plasma current',
    (snapshot) => snapshot.coilCurrents,
  ),
  row(
    'coil_voltages',
    'coil',
    'V',
    'Voltage on the circuit, along the plasma current',
    (snapshot) => snapshot.coilVoltages,
  ),
  row('probes', 'probe', 'T', 'Poloidal field at the probe', (snapshot) => snapshot.probes),
  row('loops', 'loop', 'Wb', 'Flux through the loop', (snapshot) => snapshot.loops),
];
