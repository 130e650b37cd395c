/** The empirical laws of confinement. They take Ip in MA, powers in MW, and the line-averaged density. */
import { MU0, TWO_PI } from '../../constants.ts';
import { total } from '../../numerics/vectors.ts';
import { fuelMass } from '../ions.ts';
import { type Profiles, widthAverage } from '../profiles.ts';
import type { TransportGeometry } from '../transportGeometry.ts';

/** A plasma in the terms of the laws, in SI units. */
export interface Engineering {
  current: number;
  field: number;
  lineDensity: number;
  majorRadius: number;
  minorRadius: number;
  /** The volume over 2π²Ra². */
  elongation: number;
  /** The area of the plasma's surface. */
  surface: number;
  q95: number;
  /** The mass of the main ions in atomic units. */
  mass: number;
}

export function engineeringOf(
  geometry: TransportGeometry,
  { ne, enclosed, ions }: Profiles,
): Engineering {
  const { field, majorRadius, minorRadius, q95, volume, faces } = geometry;
  return {
    current: enclosed[ne.length],
    field,
    lineDensity: widthAverage(geometry, ne),
    majorRadius,
    minorRadius,
    elongation: total(volume) / (2 * Math.PI ** 2 * majorRadius * minorRadius ** 2),
    surface: faces.area[ne.length],
    q95,
    mass: fuelMass(ions.composition),
  };
}

/** The IPB98(y,2) confinement time [s] at a loss power [W] (Nucl. Fusion 39, 2175, 1999). */
export const tau98 = (plasma: Engineering, power: number): number =>
  0.0562 *
  (plasma.current / 1e6) ** 0.93 *
  plasma.field ** 0.15 *
  (plasma.lineDensity / 1e19) ** 0.41 *
  (power / 1e6) ** -0.69 *
  plasma.majorRadius ** 1.97 *
  plasma.elongation ** 0.78 *
  (plasma.minorRadius / plasma.majorRadius) ** 0.58 *
  plasma.mass ** 0.19;

/** The power [W] that H-mode needs (Martin et al., J. Phys. Conf. Ser. 123, 012033, 2008). */
export const thresholdPower = ({ lineDensity, field, surface, mass }: Engineering): number =>
  0.0488e6 * (lineDensity / 1e20) ** 0.717 * field ** 0.803 * surface ** 0.941 * (2 / mass);

/**
 * The energy [J] that the pedestal holds up at a loss power [W], by the thermal conduction model of
 * Cordey et al. (Nucl. Fusion 43, 670, 2003), with the coefficients that the BALDUR code has.
 */
function pedestalEnergy(plasma: Engineering, power: number): number {
  const { field, majorRadius, minorRadius, elongation } = plasma;
  const current = plasma.current / 1e6;
  const cylinderQ = (5 * elongation * minorRadius ** 2 * field) / (majorRadius * current);
  return (
    640 *
    current ** 1.58 *
    majorRadius ** 1.08 *
    (power / 1e6) ** 0.42 *
    (plasma.lineDensity / 1e19) ** -0.08 *
    field ** 0.06 *
    elongation ** 1.81 *
    (minorRadius / majorRadius) ** -2.13 *
    plasma.mass ** 0.2 *
    (plasma.q95 / cylinderQ) ** 2.09
  );
}

/** The energy of the scaling is that of the pedestal's pressure in this share of the volume. */
const PEDESTAL_VOLUME = 0.92;
/** No pedestal is taken to be wider than this in ψₙ. */
const MAX_PEDESTAL_WIDTH = 0.04;

/**
 * The pressure on the pedestal's top [Pa]. That of the scaling rises with the power without end, so
 * that a burn would run away. It is capped by the relation of width and height in EPED1,
 * Δ = 0.076 √β_p (Snyder et al., Phys. Plasmas 16, 056118, 2009).
 */
export function pedestalPressure(plasma: Engineering, power: number): number {
  const { current, surface, majorRadius, minorRadius, elongation } = plasma;
  const volume = 2 * Math.PI ** 2 * majorRadius * minorRadius ** 2 * elongation;
  const poloidalField = (MU0 * current * TWO_PI * majorRadius) / surface;
  const stable = ((MAX_PEDESTAL_WIDTH / 0.076) ** 2 * poloidalField ** 2) / (2 * MU0);
  return Math.min(pedestalEnergy(plasma, power) / (1.5 * PEDESTAL_VOLUME * volume), stable);
}
