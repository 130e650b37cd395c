/** Converts between ψₙ and the other coordinates of one equilibrium. */
import { boundsOf, contains } from '../../geometry/polygon.ts';
import { RADIAL_COORDINATES } from '../../model/graphs/coordinates.ts';
import { Sampler } from '../../physics/grid/sampler.ts';
import { tabulate } from '../../physics/numerics/vectors.ts';
import { toroidalFluxOf } from '../../physics/surfaces/fluxSurfaces.ts';
import { attempt, DataError, invalidFormula } from '../errors.ts';
import { evenMap, type EvenMap } from '../export/evenMap.ts';
import { FluxGrid } from '../export/fluxGrid.ts';
import { plasmaShape, type PlasmaShape } from '../export/plasmaShape.ts';
import { fluxFunctions } from '../export/profiles.ts';
import { graphName } from '../export/refusals.ts';
import type { TimeSlice } from '../export/timeSlice.ts';
import { lazy } from '../memo.ts';
import { interpolate } from './interpolate.ts';

/** The number of points in a table that is read backwards. */
const TABLE_POINTS = 513;
/** A stored boundary is a polygon, so a point just inside the true one may lie outside it. */
const MIN_EDGE_LEVEL = 0.98;

const root = (value: number): number => Math.sqrt(Math.max(0, value));

export class FluxCoordinates {
  readonly #map: EvenMap;
  readonly #shape: PlasmaShape;
  readonly #grid: FluxGrid;
  readonly #sampler: Sampler;

  /** @throws DataError if the map holds no plasma */
  constructor(slice: TimeSlice) {
    const map = evenMap(slice);
    // Without a stated current, the extreme of the flux with the largest current is the plasma.
    const shape = plasmaShape(slice, map, slice.interpolated('IP') ?? 1e12);
    const toroidalFlux = lazy(() => {
      const functions = attempt(() => fluxFunctions(slice, map, shape));
      if (!(functions instanceof DataError)) return toroidalFluxOf(shape.surfaces, functions.f);
      throw invalidFormula(
        `ρ_tor needs the toroidal field, which the equilibrium does not give${slice.when}. Map ${graphName('F')} or ${graphName('RBT')}.`,
      );
    });
    this.#map = map;
    this.#shape = shape;
    this.#grid = new FluxGrid(slice, shape, toroidalFlux);
    this.#sampler = new Sampler(map.grid);
  }

  get bytes(): number {
    return 2 * this.#map.psi.byteLength;
  }

  /**
   * Returns ψₙ at each value of the coordinate with this label, or undefined if that is not known.
   *
   * @param line The height at which R is taken, or the radius at which Z is [m].
   */
  toLevels(label: string | undefined, x: Float64Array, line?: number): Float64Array | undefined {
    if (label === RADIAL_COORDINATES.r.label)
      return x.map((r) => this.#confinedLevel(r, line ?? this.#shape.axis[1]));
    if (label === RADIAL_COORDINATES.z.label) return x.map((z) => this.#confinedLevel(line!, z));
    return this.#grid.levelsOf({ x, label });
  }

  /** Returns ρ_tor at each level. It has no value outside the plasma. */
  toRhoTor(levels: Float64Array): Float64Array {
    const rho = tabulate(TABLE_POINTS, (k) => k / (TABLE_POINTS - 1));
    const table = this.toLevels(RADIAL_COORDINATES.rho_tor.label, rho) ?? rho.map(() => NaN);
    const isKnown = (_: number, k: number): boolean => !Number.isNaN(table[k]);
    return interpolate(table.filter(isKnown).map(root), rho.filter(isKnown), levels.map(root));
  }

  /** Returns the inner R of each level, and after them the outer R, at a height or at that of the axis. */
  toRadii(levels: Float64Array, height?: number): Float64Array {
    const { grid } = this.#map;
    const { axis, boundary } = this.#shape;
    const z = height ?? axis[1];
    let [centre, floor] = [axis[0], 0];
    if (height !== undefined) {
      const { rMin, rMax } = boundsOf(boundary);
      const radii = tabulate(TABLE_POINTS, (k) => rMin + ((rMax - rMin) * k) / (TABLE_POINTS - 1));
      const along = radii.map((r) => this.#confinedLevel(r, z));
      floor = along.reduce((least, level) => (level < least ? level : least), Infinity);
      centre = radii[along.indexOf(floor)];
    }
    // The flux is nearly a parabola about its least value, so R is nearly linear in this depth.
    const depths = levels.map((level) =>
      level < floor && height !== undefined ? NaN : root(level - floor),
    );
    const sides = [grid.rMin, grid.rMax].flatMap((edge) => {
      const table = { depths: [0], radii: [centre] };
      for (let k = 1; k < TABLE_POINTS; k++) {
        const r = centre + ((edge - centre) * k) / (TABLE_POINTS - 1);
        const depth = root(this.#level(r, z) - floor);
        if (depth > table.depths.at(-1)!) {
          table.depths.push(depth);
          table.radii.push(r);
        } else if (table.depths.at(-1)! ** 2 + floor > 1) break;
      }
      return [
        ...interpolate(new Float64Array(table.depths), new Float64Array(table.radii), depths),
      ];
    });
    return new Float64Array(sides);
  }

  #level(r: number, z: number): number {
    const { grid, psi } = this.#map;
    if (!(r >= grid.rMin && r <= grid.rMax && z >= grid.zMin && z <= grid.zMax)) return NaN;
    const { psiAxis, psiBoundary } = this.#shape;
    return (this.#sampler.at(psi, r, z) - psiAxis) / (psiBoundary - psiAxis);
  }

  /** ψₙ is also below 1 beyond an X-point and near some coils. Such a place is on none of the plasma's surfaces. */
  #confinedLevel(r: number, z: number): number {
    const level = this.#level(r, z);
    const { boundary } = this.#shape;
    if (level >= 1 || contains(boundary, r, z)) return Math.max(0, level);
    const { zMin, zMax } = boundsOf(boundary);
    return level > MIN_EDGE_LEVEL && z > zMin && z < zMax ? level : NaN;
  }
}
