import { ELEMENTARY_CHARGE } from '../constants.ts';
import { copyOf, zeros } from '../numerics/zeros.ts';
import { MIN_TEMPERATURE } from './profiles.ts';
import { onFaces } from './radialGrid.ts';
import type { TransportGeometry } from './transportGeometry.ts';
import { solveCoupled, surplusOf, Tridiagonal } from './tridiagonal.ts';

/** The temperature [eV] of one node inside the plasma. */
export interface HeldTemperature {
  node: number;
  value: number;
  /** A ceiling only ever takes heat away, so the node may stay below it. */
  isCeiling: boolean;
}

/** The terms of the energy equation of electrons or ions, over one step. */
export interface Species {
  /** The temperature at the start of the step, and that of the boundary at its end [eV]. */
  temperature: Float64Array;
  edge: number;
  /** The density at the start of the step and at its end [m⁻³]. */
  densityBefore: Float64Array;
  density: Float64Array;
  /** The heat diffusivity on the cell faces [m²/s], and d ln χ / d ln |∇T| there. */
  diffusivity: Float64Array;
  stiffness: Float64Array;
  /** The power into each cell [W]. */
  heating: Float64Array;
  /**
   * The power out of each cell per eV of its new temperature [W/eV], so that cooling stops at zero.
   */
  cooling: Float64Array;
  held?: HeldTemperature;
  /** An imposed temperature [eV], which takes the place of the equation. */
  imposed?: Float64Array;
}

/** The heat conductance of each inner face [W/eV]. */
export function heatConductance(
  geometry: TransportGeometry,
  density: Float64Array,
  diffusivity: Float64Array,
): Float64Array {
  const densityOnFaces = onFaces(geometry, density);
  const result = copyOf(geometry.conductance);
  for (let k = 0; k < result.length; k++)
    result[k] *= ELEMENTARY_CHARGE * diffusivity[k + 1] * densityOnFaces[k + 1];
  return result;
}

/**
 * χ rises with the gradient but is taken from the last step, which alone would oscillate. So the flow
 * is linearised in the gradient, which conserves energy and changes nothing in a steady state.
 */
function equationsOf(
  geometry: TransportGeometry,
  species: Species,
  held: HeldTemperature | undefined,
  exchange: Float64Array,
  dt: number,
) {
  const { temperature, density, densityBefore, stiffness, heating, cooling, imposed } = species;
  const size = temperature.length;
  const last = size - 1;
  const system = new Tridiagonal(zeros(size), zeros(size));
  const fromOther = zeros(size);
  for (let k = 0; k < size; k++) {
    const capacity = (1.5 * ELEMENTARY_CHARGE * geometry.volume[k]) / dt;
    system.diagonal[k] = capacity * density[k] + cooling[k] + exchange[k];
    system.rhs[k] = capacity * densityBefore[k] * temperature[k] + heating[k];
    fromOther[k] = -exchange[k];
  }
  const conduction = heatConductance(geometry, density, species.diffusivity);
  for (let k = 0; k < last; k++) {
    const extra = stiffness[k + 1] * conduction[k];
    const known = -extra * (temperature[k] - temperature[k + 1]);
    system.addFlow(k, conduction[k] + extra, conduction[k] + extra, known);
  }
  const edgeRow = system.fix(last, imposed ? imposed[last] : species.edge);
  fromOther[last] = 0;
  const heldRow = held && system.fix(held.node, held.value);
  if (held) fromOther[held.node] = 0;
  for (let k = 0; imposed && k < last; k++) {
    system.fix(k, imposed[k]);
    fromOther[k] = 0;
  }
  return { system, fromOther, edgeRow, heldRow };
}

/**
 * One implicit step of (3/2) ∂(nT)/∂t = ∇·(nχ∇T) + heating − cooling ± exchange, for both species.
 *
 * @param exchange from electrons to ions in each cell, per eV of Te − Ti [W/eV]
 * @returns the temperatures [eV], and the power that leaves through the boundary and the held nodes [W]
 */
export function conductHeat(
  geometry: TransportGeometry,
  electrons: Species,
  ions: Species,
  exchange: Float64Array,
  dt: number,
): { te: Float64Array; ti: Float64Array; loss: number } {
  let heldTe = electrons.imposed ? undefined : electrons.held;
  let heldTi = ions.imposed ? undefined : ions.held;
  for (;;) {
    const a = equationsOf(geometry, electrons, heldTe, exchange, dt);
    const b = equationsOf(geometry, ions, heldTi, exchange, dt);
    const { x: te, y: ti } = solveCoupled(a.system, b.system, a.fromOther, b.fromOther);
    const fromElectrons = a.heldRow
      ? surplusOf(a.heldRow, te) + exchange[a.heldRow.k] * ti[a.heldRow.k]
      : 0;
    const fromIons = b.heldRow
      ? surplusOf(b.heldRow, ti) + exchange[b.heldRow.k] * te[b.heldRow.k]
      : 0;
    // A ceiling that would have to add heat lets go of its node.
    if (heldTe?.isCeiling && fromElectrons < 0) heldTe = undefined;
    else if (heldTi?.isCeiling && fromIons < 0) heldTi = undefined;
    else {
      const last = te.length - 1;
      const throughEdge =
        surplusOf(a.edgeRow, te) +
        surplusOf(b.edgeRow, ti) +
        exchange[last] * (te[last] + ti[last]);
      for (let k = 0; k <= last; k++) {
        te[k] = Math.max(te[k], MIN_TEMPERATURE);
        ti[k] = Math.max(ti[k], MIN_TEMPERATURE);
      }
      return { te, ti, loss: throughEdge + fromElectrons + fromIons };
    }
  }
}
