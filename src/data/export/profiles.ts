/** Gathers the five profiles of a G-EQDSK, and works out those that the file lacks. */
import {
  derivativeInFlux,
  fFromFfprime,
  integralFromBoundary,
} from '../../physics/surfaces/fluxFunctions.ts';
import { toroidalFluxOf } from '../../physics/surfaces/fluxSurfaces.ts';
import { fitSlopes } from './currentFit.ts';
import type { EvenMap } from './evenMap.ts';
import { FluxGrid } from './fluxGrid.ts';
import type { PlasmaShape } from './plasmaShape.ts';
import { cannotExport, graphName, lacks } from './refusals.ts';
import { carryCurrent, mendSlopes, riseShare, type Slopes } from './storedSlopes.ts';
import type { TimeSlice } from './timeSlice.ts';

export interface FluxFunctions extends Slopes {
  f: Float64Array;
  pressure: Float64Array;
  /** The safety factor, if the file gives it. */
  q: Float64Array | undefined;
  /** A sign is −1 where the file gives that slope against the sign of its flux. */
  slopeSigns: Slopes<number>;
  derived: string[];
}

/** ρ_tor depends on F, which may itself be given against ρ_tor. This many passes settle both. */
const PASSES = 3;
/** A pressure whose rise differs from that of the equilibrium's p′ by more than this share is another one. */
const MAX_PRESSURE_MISFIT = 0.1;

function gather(slice: TimeSlice, map: EvenMap, shape: PlasmaShape, grid: FluxGrid): FluxFunctions {
  const { psiN } = shape.surfaces;
  const span = shape.psiBoundary - shape.psiAxis;
  const f = grid.profile('F');
  const q = grid.profile('Q');
  let pressure = grid.profile('PRESSURE');
  const vacuumF = f?.at(-1) ?? slice.interpolated('RBT');
  if (!vacuumF) throw lacks(slice, 'R times the toroidal field', 'F', 'RBT');

  const halfSquare = f?.map((value) => value ** 2 / 2);
  const stored = mendSlopes(
    { pprime: grid.profile('PPRIME'), ffprime: grid.profile('FFPRIME') },
    { pprime: pressure, ffprime: halfSquare },
    shape,
  );
  let pprime = stored.pprime ?? (pressure && derivativeInFlux(pressure, span));
  let ffprime = stored.ffprime ?? (halfSquare && derivativeInFlux(halfSquare, span));
  if (!pprime || !ffprime) {
    const fitted = fitSlopes(map, shape, { pprime, ffprime });
    if (!fitted || !carryCurrent(fitted, shape)) {
      throw pprime
        ? lacks(slice, 'F against a flux coordinate', 'F', 'FFPRIME')
        : lacks(slice, 'the pressure against a flux coordinate', 'PRESSURE', 'PPRIME');
    }
    ({ pprime, ffprime } = fitted);
  }
  if (pressure && stored.pprime && carryCurrent({ pprime, ffprime }, shape)) {
    if (Math.abs(riseShare(pprime, pressure, shape) - 1) > MAX_PRESSURE_MISFIT)
      pressure = undefined;
  }
  const functions = {
    pressure: pressure ?? integralFromBoundary(psiN, pprime, span),
    f: f ?? fFromFfprime(psiN, ffprime, span, vacuumF),
  };
  if (functions.f.some(Number.isNaN)) {
    throw cannotExport(`FF′${slice.when} is too large for ${graphName('RBT')}. Check their units.`);
  }
  const { factors } = stored;
  const slopeSigns = { pprime: Math.sign(factors.pprime), ffprime: Math.sign(factors.ffprime) };
  const kept = {
    pressure,
    F: f,
    'p′': stored.pprime && Math.abs(factors.pprime) === 1,
    'FF′': stored.ffprime && Math.abs(factors.ffprime) === 1,
    q,
  };
  const derived = Object.entries(kept).flatMap(([name, isKept]) => (isKept ? [] : [name]));
  return { ...functions, pprime, ffprime, q, derived, slopeSigns };
}

export function fluxFunctions(slice: TimeSlice, map: EvenMap, shape: PlasmaShape): FluxFunctions {
  const { surfaces } = shape;
  const withToroidalFlux = (flux: Float64Array): FluxFunctions =>
    gather(slice, map, shape, new FluxGrid(slice, shape, () => flux));
  // The first pass takes F to be constant.
  let functions = withToroidalFlux(surfaces.areaOverR);
  for (let pass = 1; pass < PASSES; pass++) {
    functions = withToroidalFlux(toroidalFluxOf(surfaces, functions.f));
  }
  return functions;
}
