import { MU0, TWO_PI } from '../constants.ts';
import { type CurrentProfile, shapeAt, tabulatedProfile } from '../equilibrium/currentProfile.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { interpolateLinear } from '../numerics/interpolation.ts';
import { scaled, total } from '../numerics/vectors.ts';
import type { Geometry } from './geometry.ts';
import { fluxSlope, type Profiles, thermalPressure } from './profiles.ts';

// Averaged over a cell, the Grad–Shafranov current is ΔI = p′ ΔV/2π + FF′ (∫dA/R)/μ₀.

/** ψₙ in the middle of each cell. */
function cellCentres({ rho, walls, psiN }: Geometry): Float64Array {
  const squares = rho.map((radius) => radius * radius);
  return rho.map((_, k) =>
    interpolateLinear(squares, psiN, (walls[k] ** 2 + walls[k + 1] ** 2) / 2),
  );
}

/** The current [A] inside each wall, from an equilibrium's p′ and FF′. */
export function enclosedCurrent(
  geometry: Geometry,
  { profile, current, ip }: Equilibrium,
): Float64Array {
  const enclosed = new Float64Array(geometry.walls.length);
  cellCentres(geometry).forEach((psiN, k) => {
    const pressure =
      (current.pprimeScale * shapeAt(profile.pprime, psiN) * geometry.volume[k]) / TWO_PI;
    const poloidal =
      (current.ffprimeScale * shapeAt(profile.ffprime, psiN) * geometry.areaOverR[k]) / MU0;
    enclosed[k + 1] = enclosed[k] + pressure + poloidal;
  });
  return scaled(enclosed, ip / enclosed[enclosed.length - 1]);
}

/** The reverse: the p′ and FF′ that give these profiles their pressure and their current. */
export function currentProfileOf(geometry: Geometry, profiles: Profiles): CurrentProfile {
  const { volume, areaOverR, span } = geometry;
  const { enclosed } = profiles;
  const pprime = scaled(fluxSlope(geometry, thermalPressure(profiles)), -1 / span);
  const ffprime = pprime.map(
    (slope, k) =>
      (MU0 * (enclosed[k + 1] - enclosed[k] - (slope * volume[k]) / TWO_PI)) / areaOverR[k],
  );
  return tabulatedProfile(cellCentres(geometry), pprime, ffprime);
}

/**
 * Carries profiles to new surfaces. The plasma is frozen to the toroidal flux, so a boundary that
 * encloses less of it has scraped the outer layers off, and the rest is compressed adiabatically.
 */
export function carriedOver(profiles: Profiles, from: Geometry, to: Geometry): Profiles {
  const fluxRatio = to.toroidalFlux / from.toroidalFlux;
  const compression = (fluxRatio * total(from.volume)) / total(to.volume);
  const moved = (values: Float64Array, radii: Float64Array, factor: number): Float64Array => {
    const squares = radii.map((radius) => radius * radius);
    const result = squares.map(
      (square) => factor * interpolateLinear(squares, values, square * fluxRatio),
    );
    result[result.length - 1] = values[values.length - 1];
    return result;
  };
  return {
    te: moved(profiles.te, from.rho, compression ** (2 / 3)),
    ti: moved(profiles.ti, from.rho, compression ** (2 / 3)),
    ne: moved(profiles.ne, from.rho, compression),
    zeff: profiles.zeff,
    enclosed: moved(profiles.enclosed, from.walls, 1),
  };
}
