import { areaOf, type Polygon } from '../../geometry/polygon.ts';
import type { Machine } from './machine.ts';
import { Circuits } from '../conductors/circuits.ts';
import { ConductorField } from '../conductors/conductorField.ts';
import { InputError } from '../errors.ts';
import { Domain } from '../grid/domain.ts';
import { type Grid, gridAround } from '../grid/grid.ts';
import { machineConductors } from './machineConductors.ts';
import { Sensors } from './sensors.ts';

export const STANDARD_GRID = 65;
export const FINE_GRID = 129;

export function domainAround(limiter: Polygon, gridSize: number): Domain {
  if (limiter.length < 3 || !(areaOf(limiter) > 0) || !limiter.every(([r]) => r > 0)) {
    throw new InputError('limiter', 'must enclose an area, and lie at R > 0');
  }
  return new Domain(gridAround(limiter, gridSize), limiter);
}

/** The tables that follow from a machine's geometry. It keeps no state, so runs can share one. */
export class MachineModel {
  readonly machine: Machine;
  readonly grid: Grid;
  readonly domain: Domain;
  readonly field: ConductorField;
  readonly circuits: Circuits;
  readonly sensors: Sensors;

  /** @throws InputError that names the part that cannot be modelled */
  constructor(machine: Machine, gridSize = STANDARD_GRID) {
    if (machine.circuits.length === 0) throw new InputError(machine.name, 'has no coils');
    this.machine = machine;
    this.domain = domainAround(machine.limiter, gridSize);
    this.grid = this.domain.grid;
    const conductors = machineConductors(machine);
    this.field = new ConductorField(this.domain, conductors);
    this.circuits = new Circuits(conductors);
    this.sensors = new Sensors(machine, this.domain, conductors);
  }
}
