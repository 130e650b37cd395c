/** What a simulation's file holds. Programs read these names, so they are only ever added to. */
import type { Point } from '../../geometry/polygon.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import { PROFILES, SCALARS, type Snapshot, type Quantity } from '../../physics/run/outputs.ts';

export const SOFTWARE = 'Separatrix';

/** Values that no step changes. Without `along`, they are a dimension scale. */
export interface Fixed extends Quantity {
  name: string;
  along?: string;
  values: Float64Array | string[];
}

/** Values that each step has: one number, or a row `along` a scale. */
export interface Recorded extends Quantity {
  name: string;
  along?: string;
  of(snapshot: Snapshot): ArrayLike<number>;
}

const PARTS = [
  ['r', 'Major radius'],
  ['z', 'Height'],
];

const closed = (points: readonly Point[]): Point[] => [...points, points[0]];

export const pointScale = (name: string, length: number): Fixed => ({
  name: `${name}_point`,
  unit: '1',
  description: 'Index of a point',
  values: Float64Array.from({ length }, (_, index) => index),
});

/** Closed outlines, with NaN between them. */
function outlines(name: string, what: string, shapes: (readonly Point[])[]): Fixed[] {
  const points = shapes.flatMap((shape): Point[] => [[NaN, NaN], ...closed(shape)]).slice(1);
  const scale = pointScale(name, points.length);
  return [
    scale,
    ...PARTS.map(([part, meaning], i) => ({
      name: `${name}_${part}`,
      along: scale.name,
      unit: 'm',
      description: `${meaning} of ${what}`,
      values: Float64Array.from(points, (point) => point[i]),
    })),
  ];
}

function named(name: string, what: string, all: { name: string }[]): Fixed {
  return { name, unit: '', description: `Name of ${what}`, values: all.map((one) => one.name) };
}

export function machineContents(machine: Machine): Fixed[] {
  const { circuits, probes, loops, vessel, passives, limiter } = machine;
  const property = (
    along: string,
    part: string,
    unit: string,
    description: string,
    values: number[],
  ): Fixed => ({
    name: `${along}_${part}`,
    along,
    unit,
    description,
    values: Float64Array.from(values),
  });
  const places = (along: string, all: { r: number; z: number }[]): Fixed[] =>
    PARTS.map(([part, meaning]) =>
      property(
        along,
        part,
        'm',
        `${meaning} of the ${along}`,
        all.map((one) => one[part as 'r' | 'z']),
      ),
    );
  const walls =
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
    ...places('probe', probes),
    property(
      'probe',
      'angle',
      'rad',
      'Direction measured, from +R towards +Z',
      probes.map(({ angle }) => angle),
    ),
    named('loop', 'the flux loop', loops),
    ...places('loop', loops),
    ...outlines('limiter', 'the limiter', [limiter]),
    ...outlines('vessel', 'the vessel', walls),
    ...outlines(
      'coil_outline',
      'the coils',
      circuits.flatMap(({ coils }) => coils.map(({ corners }) => corners)),
    ),
  ].filter(({ values }) => values.length > 0);
}

const row = (
  name: string,
  along: string,
  unit: string,
  description: string,
  of: Recorded['of'],
): Recorded => ({
  name,
  along,
  unit,
  description,
  of,
});

export const RECORDED: Recorded[] = [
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
  ...PARTS.flatMap(([part, meaning], i) => [
    row(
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
      of: ({ xPoints }: Snapshot) => [xPoints[k]?.[i] ?? NaN],
    })),
  ]),
  row('coil_currents', 'coil', 'A', 'Current of the circuit', (snapshot) => snapshot.coilCurrents),
  row('coil_voltages', 'coil', 'V', 'Voltage on the circuit', (snapshot) => snapshot.coilVoltages),
  row('probes', 'probe', 'T', 'Poloidal field at the probe', (snapshot) => snapshot.probes),
  row('loops', 'loop', 'Wb', 'Flux through the loop', (snapshot) => snapshot.loops),
];
