import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import { between as pointBetween, type Point } from '../../geometry/polygon.ts';
import type { Direction } from '../conductors/conductorField.ts';
import type { StrikeTargets } from '../design/strikeTargets.ts';
import { between } from '../numerics/vectors.ts';
import type { Imposed, TransportDrive, TransportPhysics } from '../transport/drive.ts';
import { MIN_DENSITY, MIN_TEMPERATURE } from '../transport/profiles.ts';
import type { Heater } from '../transport/sources/transportSource.ts';

/** What is asked of the machine at one moment, in SI units. A value that is absent is left free. */
export interface Controls {
  /** For each circuit, the current [A] or the voltage [V] that its supply is to give. */
  demands: Float64Array;
  /** The magnitude of an imposed plasma current [A]. */
  plasmaCurrent?: number;
  /** The magnitude of the vacuum field at the reference radius [T], in place of the initial one. */
  toroidalField?: number;
  /** Where the magnetic axis is to be [m]. */
  axis: Partial<Record<Direction, number>>;
  /** What the feedback is to reach through the coils: the magnitude of the plasma current [A], the boundary and its strike points. */
  target?: { plasmaCurrent?: number; shape?: PlasmaShape; strikes?: StrikeTargets };
  /** A heater keeps its name from step to step. */
  heaters: Record<string, Heater>;
  /** The density of atoms at the boundary [m⁻³]. */
  neutralDensity?: number;
  imposed: Imposed;
}

export const blendArrays = (from: Float64Array, to: Float64Array, fraction: number): Float64Array =>
  from.map((value, k) => between(value, to[k], fraction));

function blendHeater(from: Heater, to: Heater, fraction: number): Heater {
  // A heater that is off may have any shape, so it takes that of the other end.
  if (from.power === 0) return { ...to, power: fraction * to.power };
  if (to.power === 0) return { ...from, power: (1 - fraction) * from.power };
  const mixed = (key: Exclude<keyof Heater, 'species' | 'efficiency'>): number =>
    between(from[key], to[key], fraction);
  return {
    ...to,
    power: mixed('power'),
    peak: mixed('peak'),
    halfWidth: mixed('halfWidth'),
    degree: mixed('degree'),
  };
}

/** Blends each member of `to` with that of the same name, if `from` has one. */
const blendRecords = <Member, Members extends { [Name in keyof Members]: Member | undefined }>(
  from: Members | undefined,
  to: Members,
  blend: (start: Member, end: Member) => Member,
): Members =>
  Object.fromEntries(
    (Object.entries(to) as [keyof Members, Member][]).map(([name, end]) => [
      name,
      blend(from?.[name] ?? end, end),
    ]),
  ) as Members;

/** The controls at a fraction of the way between two moments. What only `to` gives acts at once. */
export function blendControls(from: Controls, to: Controls, fraction: number): Controls {
  if (fraction === 1) return to;
  const number = (start: number, end: number): number => between(start, end, fraction);
  const point = (start: Point, end: Point): Point => pointBetween(start, end, fraction);
  const heater = (start: Heater, end: Heater): Heater => blendHeater(start, end, fraction);
  const scalar = (start?: number, end?: number): number | undefined =>
    end === undefined ? undefined : number(start ?? end, end);
  const profile = (name: Exclude<keyof Imposed, 'meanDensity'>): Float64Array | undefined => {
    const end = to.imposed[name];
    return end && blendArrays(from.imposed[name] ?? end, end, fraction);
  };
  return {
    demands: blendArrays(from.demands, to.demands, fraction),
    plasmaCurrent: scalar(from.plasmaCurrent, to.plasmaCurrent),
    toroidalField: scalar(from.toroidalField, to.toroidalField),
    axis: { r: scalar(from.axis.r, to.axis.r), z: scalar(from.axis.z, to.axis.z) },
    target: to.target && {
      plasmaCurrent: scalar(from.target?.plasmaCurrent, to.target.plasmaCurrent),
      shape: to.target.shape && blendRecords(from.target?.shape, to.target.shape, number),
      strikes: to.target.strikes && blendRecords(from.target?.strikes, to.target.strikes, point),
    },
    heaters: blendRecords(from.heaters, to.heaters, heater),
    neutralDensity: scalar(from.neutralDensity, to.neutralDensity),
    imposed: {
      te: profile('te'),
      ti: profile('ti'),
      ne: profile('ne'),
      nz: profile('nz'),
      zeff: profile('zeff'),
      meanDensity: scalar(from.imposed.meanDensity, to.imposed.meanDensity),
    },
  };
}

const atLeast = (least: number, values?: Float64Array): Float64Array | undefined =>
  values?.map((value) => Math.max(value, least));

/** The part of the controls that transport reads, with its profiles inside the range of the formulas. */
export const transportDrive = (
  { imposed, heaters, neutralDensity = 0 }: Controls,
  physics: TransportPhysics,
  { time, ip }: Pick<TransportDrive, 'time' | 'ip'>,
): TransportDrive => ({
  physics,
  time,
  ip,
  wallReflection: physics.wallReflection,
  imposed: {
    ...imposed,
    te: atLeast(MIN_TEMPERATURE, imposed.te),
    ti: atLeast(MIN_TEMPERATURE, imposed.ti),
    ne: atLeast(MIN_DENSITY, imposed.ne),
    zeff: atLeast(1, imposed.zeff),
  },
  heaters: Object.values(heaters),
  neutralDensity,
});
