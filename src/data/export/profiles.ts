/** Gathers the five profiles of a G-EQDSK, and works out those that the file lacks. */
import { MU0, TWO_PI } from '../../physics/constants.ts';
import { scaled } from '../../physics/numerics/vectors.ts';
import {
  derivativeInFlux,
  fFromFfprime,
  integralFromBoundary,
} from '../../physics/surfaces/fluxFunctions.ts';
import { toroidalFluxOf } from '../../physics/surfaces/fluxSurfaces.ts';
import { fitSlopes, type Slopes } from './currentFit.ts';
import type { EvenMap } from './evenMap.ts';
import { FluxGrid } from './fluxGrid.ts';
import type { PlasmaShape } from './plasmaShape.ts';
import { cannotExport, graphName, lacks } from './refusals.ts';
import type { TimeSlice } from './timeSlice.ts';

export interface FluxFunctions extends Slopes {
  f: Float64Array;
  pressure: Float64Array;
  /** The safety factor, if the file gives it. */
  q: Float64Array | undefined;
  /** This is −1 where the file gives p′ and FF′ with the opposite sign to that of its flux. */
  slopeSign: number;
  derived: string[];
}

/** ρ_tor depends on F, which may itself be given against ρ_tor. This many passes settle both. */
const PASSES = 3;
/** Slopes in another convention than their map's carry the current times one of these factors. */
const CONVENTION_FACTORS = [1, TWO_PI, 1 / TWO_PI].flatMap((factor) => [factor, -factor]);
const FACTOR_TOLERANCE = 0.15;
/** Slopes that are read out of the map must carry its current within this share. */
const MAX_FITTED_CURRENT_MISFIT = 0.03;

/** The current ∫ (R p′ + FF′/μ₀R) dA, over that which the map has by Ampère's law. */
function currentShare({ pprime, ffprime }: Slopes, shape: PlasmaShape): number {
  const { volume, areaOverR } = shape.surfaces;
  let current = 0;
  for (let k = 1; k < volume.length; k++) {
    current += ((pprime[k - 1] + pprime[k]) * (volume[k] - volume[k - 1])) / (2 * TWO_PI);
    current += ((ffprime[k - 1] + ffprime[k]) * (areaOverR[k] - areaOverR[k - 1])) / (2 * MU0);
  }
  return (current * Math.sign(shape.psiAxis - shape.psiBoundary)) / shape.enclosedCurrent;
}

/** Some writers change the sign or the 2π of the flux, and leave its derivatives as they were. */
function storedSlopes(grid: FluxGrid, shape: PlasmaShape): Partial<Slopes> & { factor: number } {
  const [pprime, ffprime] = [grid.profile('PPRIME'), grid.profile('FFPRIME')];
  if (!pprime || !ffprime) return { pprime, ffprime, factor: 1 };
  const share = currentShare({ pprime, ffprime }, shape);
  const factor =
    CONVENTION_FACTORS.find((one) => Math.abs(share * one - 1) < FACTOR_TOLERANCE) ?? 1;
  return { pprime: scaled(pprime, factor), ffprime: scaled(ffprime, factor), factor };
}

function gather(slice: TimeSlice, map: EvenMap, shape: PlasmaShape, grid: FluxGrid): FluxFunctions {
  const { psiN } = shape.surfaces;
  const span = shape.psiBoundary - shape.psiAxis;
  const [pressure, f, q] = ['PRESSURE', 'F', 'Q'].map((key) => grid.profile(key));
  const vacuumF = f?.at(-1) ?? slice.interpolated('RBT');
  if (!vacuumF) throw lacks(slice, 'R times the toroidal field', 'F', 'RBT');

  const stored = storedSlopes(grid, shape);
  const halfSquare = f?.map((value) => value ** 2 / 2);
  let pprime = stored.pprime ?? (pressure && derivativeInFlux(pressure, span));
  let ffprime = stored.ffprime ?? (halfSquare && derivativeInFlux(halfSquare, span));
  if (!pprime || !ffprime) {
    const fitted = fitSlopes(map, shape, { pprime, ffprime });
    if (!fitted || !(Math.abs(currentShare(fitted, shape) - 1) < MAX_FITTED_CURRENT_MISFIT)) {
      throw pprime
        ? lacks(slice, 'F against a flux coordinate', 'F', 'FFPRIME')
        : lacks(slice, 'the pressure against a flux coordinate', 'PRESSURE', 'PPRIME');
    }
    ({ pprime, ffprime } = fitted);
  }
  const functions = {
    pressure: pressure ?? integralFromBoundary(psiN, pprime, span),
    f: f ?? fFromFfprime(psiN, ffprime, span, vacuumF),
  };
  if (functions.f.some(Number.isNaN)) {
    throw cannotExport(`FF′${slice.when} is too large for ${graphName('RBT')}. Check their units.`);
  }
  const kept = {
    pressure,
    F: f,
    'p′': stored.pprime && Math.abs(stored.factor) === 1,
    'FF′': stored.ffprime && Math.abs(stored.factor) === 1,
    q,
  };
  const derived = Object.entries(kept).flatMap(([name, isKept]) => (isKept ? [] : [name]));
  return { ...functions, pprime, ffprime, q, derived, slopeSign: Math.sign(stored.factor) };
}

export function fluxFunctions(slice: TimeSlice, map: EvenMap, shape: PlasmaShape): FluxFunctions {
  const { surfaces } = shape;
  const withToroidalFlux = (flux: Float64Array): FluxFunctions =>
    gather(slice, map, shape, new FluxGrid(slice, shape, flux));
  // The first pass takes F to be constant.
  let functions = withToroidalFlux(surfaces.areaOverR);
  for (let pass = 1; pass < PASSES; pass++) {
    functions = withToroidalFlux(toroidalFluxOf(surfaces, functions.f));
  }
  return functions;
}
