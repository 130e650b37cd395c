/** Turns a drawing into the lines and numbers of its equilibrium. This runs in a worker. */
import type { Replica } from '../../../model/replica/replica.ts';
import { InputError, PlasmaFailure } from '../../../physics/errors.ts';
import { InverseSolver, type InverseResult } from '../../../physics/inverse/inverseSolver.ts';
import { needsOf } from '../../../twins/drawn/needs.ts';
import { targetOf } from '../../../twins/drawn/plasma.ts';
import { coilGroups, coilsAndLimiter, named } from '../../../twins/drawn/toMachine.ts';
import { type FluxLines, fluxLinesOf } from '../../charts/fluxLines.ts';

export interface CircuitCurrent {
  name: string;
  coilIds: string[];
  /** The circuit's current [A], or its ampere-turns while the turns are not entered. */
  current: number;
  hasTurns: boolean;
  limit?: number;
}

export interface Solved
  extends
    FluxLines,
    Pick<
      InverseResult,
      'axis' | 'xPoints' | 'limited' | 'shape' | 'q95' | 'betaP' | 'li' | 'boundaryError'
    > {
  circuits: CircuitCurrent[];
}

export type Solution = Solved | { failure: string };

const MAX_CIRCUITS = 200;

/** The solver keeps its last plasma, from which it follows a dragged coil. */
export function createSolving(): (replica: Replica) => Solution {
  const solver = new InverseSolver();
  return (replica) => {
    const shapes = named(replica.shapes);
    const need = needsOf(replica).find(({ isBasic }) => isBasic);
    if (need)
      return {
        failure: [shapes.find(({ id }) => id === need.shapeId)?.name, need.message]
          .filter(Boolean)
          .join(': '),
      };
    const groups = coilGroups(shapes);
    if (groups.length > MAX_CIRCUITS)
      return {
        failure: `There are ${groups.length} circuits, and the limit is ${MAX_CIRCUITS}. Join coils into circuits.`,
      };

    const machine = coilsAndLimiter(shapes, 'The drawing');
    try {
      const result = solver.solve(machine, targetOf(replica));
      const { axis, xPoints, limited, shape, q95, betaP, li, boundaryError } = result;
      const circuits = machine.circuits.map(({ name, maxCurrent }, k) => ({
        name,
        coilIds: groups[k].map(({ id }) => id),
        current: result.currents[k],
        hasTurns: groups[k].every(({ metadata }) => metadata!.turns),
        limit: maxCurrent,
      }));
      return {
        ...fluxLinesOf(result),
        circuits,
        axis,
        xPoints,
        limited,
        shape,
        q95,
        betaP,
        li,
        boundaryError,
      };
    } catch (error) {
      if (error instanceof InputError) return { failure: `${error.message}.` };
      if (error instanceof PlasmaFailure) return { failure: `No equilibrium: ${error.message}.` };
      throw error;
    }
  };
}
