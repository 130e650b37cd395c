import { ELEMENTARY_CHARGE } from '../constants.ts';
import type { Geometry } from './geometry.ts';
import { MIN_TEMPERATURE } from './profiles.ts';
import { solveCoupled, Tridiagonal } from './tridiagonal.ts';

/** The terms of the energy equation of electrons or ions, over one step. */
export interface Species {
  /** The temperature at the start of the step [eV]. The boundary keeps its value. */
  temperature: Float64Array;
  /** The density at the start of the step and at its end [m⁻³]. */
  densityBefore: Float64Array;
  density: Float64Array;
  /** The heat diffusivity on the cell faces [m²/s]. */
  diffusivity: Float64Array;
  /** The power into each cell [W]. */
  heating: Float64Array;
  /**
   * The power out of each cell per eV of its new temperature [W/eV], so that cooling stops at zero.
   */
  cooling: Float64Array;
  /** An imposed temperature [eV], which takes the place of the equation. */
  imposed?: Float64Array;
}

/**
 * χ rises with the gradient but is taken from the last step, which alone would oscillate. So extra
 * diffusion acts on the change of the gradient (Pereverzev and Corrigan, Comput. Phys. Commun. 179,
 * 579, 2008). It conserves energy and vanishes in a steady state.
 */
const STIFFNESS = 2;

/** The heat conductance of each cell face [W/eV]. */
export const heatConductance = (
  { conductance }: Geometry,
  density: Float64Array,
  diffusivity: Float64Array,
): Float64Array =>
  diffusivity.map(
    (chi, k) => (ELEMENTARY_CHARGE * conductance[k] * chi * (density[k] + density[k + 1])) / 2,
  );

function equationsOf(geometry: Geometry, species: Species, exchange: Float64Array, dt: number) {
  const { temperature, density, densityBefore, heating, cooling, imposed } = species;
  const last = temperature.length - 1;
  const capacity = geometry.volume.map((volume) => (1.5 * ELEMENTARY_CHARGE * volume) / dt);
  const system = new Tridiagonal(
    capacity.map((c, k) => c * density[k] + cooling[k] + exchange[k]),
    capacity.map((c, k) => c * densityBefore[k] * temperature[k] + heating[k]),
  );
  const conduction = heatConductance(geometry, density, species.diffusivity);
  const lagged = conduction.map(
    (value, k) => -STIFFNESS * value * (temperature[k] - temperature[k + 1]),
  );
  conduction.forEach((value, k) =>
    system.addFlow(k, (1 + STIFFNESS) * value, (1 + STIFFNESS) * value, lagged[k]),
  );
  const fromOther = exchange.map((value) => -value);
  for (let k = imposed ? 0 : last; k <= last; k++) {
    system.fix(k, (imposed ?? temperature)[k]);
    fromOther[k] = 0;
  }
  // What the boundary's half cell receives leaves at once.
  const lossAt = (next: Float64Array): number =>
    (1 + STIFFNESS) * conduction[last - 1] * (next[last - 1] - next[last]) +
    lagged[last - 1] +
    heating[last] -
    cooling[last] * next[last];
  return { system, fromOther, lossAt };
}

/**
 * One implicit step of (3/2) ∂(nT)/∂t = ∇·(nχ∇T) + heating − cooling ± exchange, for both species.
 *
 * @param exchange from electrons to ions in each cell, per eV of Te − Ti [W/eV]
 * @returns the temperatures [eV], and the power that leaves through the boundary [W]
 */
export function conductHeat(
  geometry: Geometry,
  electrons: Species,
  ions: Species,
  exchange: Float64Array,
  dt: number,
): { te: Float64Array; ti: Float64Array; loss: number } {
  const [a, b] = [electrons, ions].map((species) => equationsOf(geometry, species, exchange, dt));
  const [te, ti] = solveCoupled(a.system, b.system, a.fromOther, b.fromOther).map((values) =>
    values.map((value) => Math.max(value, MIN_TEMPERATURE)),
  );
  return { te, ti, loss: a.lossAt(te) + b.lossAt(ti) };
}
