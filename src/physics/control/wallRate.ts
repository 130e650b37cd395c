import { CircuitStep } from '../conductors/circuits.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { dot, scaled } from '../numerics/vectors.ts';

/**
 * The rate R/L [1/s] at which the wall's response to a sudden change of the plasma current decays.
 * It is 0 for a machine without a wall.
 */
export function wallRate(
  { circuits, machine, field }: MachineModel,
  { coupling }: Equilibrium,
): number {
  if (machine.passives.length === 0) return 0;
  const sudden = new CircuitStep(circuits, [...machine.circuits.keys()], 0);
  const eddies = sudden.solve(scaled(coupling, -1), new Float64Array(field.size));
  const heat = dot(
    circuits.resistance,
    eddies.map((current) => current * current),
  );
  return heat / dot(circuits.linkedFlux(eddies), eddies);
}
