import { areaOf, between, boundsOf, distance, type Point } from '../../geometry/polygon.ts';
import type { Circuit, Coil, Machine } from './machine.ts';
import type { Conductor, Filament } from '../conductors/conductor.ts';
import { InputError } from '../errors.ts';
import { clamp } from '../numerics/vectors.ts';

const MAX_DIVISIONS = 40;
const MAX_FILAMENTS = 20_000;
const MAX_CONDUCTORS = 1000;
/** The geometric mean distance of a rectangle from itself, over the sum of its sides. */
const MEAN_DISTANCE = 0.2235;

/** Cuts a section into pieces about `size` [m] long, with a ring at the middle of each. */
function filamentsOf({ corners, turns, filaments }: Coil, size: number): Filament[] {
  const [a, b, c, d] = corners;
  const sides = [(distance(a, b) + distance(d, c)) / 2, (distance(a, d) + distance(b, c)) / 2];
  const firstIsRadial = Math.abs(b[0] - a[0]) * sides[1] >= Math.abs(d[0] - a[0]) * sides[0];
  const asked = filaments && (firstIsRadial ? filaments : filaments.toReversed());
  const [across, along] = sides.map((side, k) =>
    clamp(Math.ceil(asked?.[k] ?? side / size), 1, MAX_DIVISIONS),
  );
  const at = (u: number, v: number): Point =>
    between(between(a, b, u / across), between(d, c, u / across), v / along);
  const dr = sides[0] / across;
  const dz = sides[1] / along;
  const area = areaOf(corners);
  return Array.from({ length: across * along }, (_, k) => {
    const u = k % across;
    const v = Math.floor(k / across);
    const share = areaOf([at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)]) / area;
    const [r, z] = at(u + 0.5, v + 0.5);
    // The core is a little larger than the geometric mean distance, so that thin plates lying on
    // each other still store energy.
    return { r, z, dr, dz, turns: turns * share, core: 1.2 * MEAN_DISTANCE * (dr + dz) };
  });
}

function checkedFilaments(name: string, coils: Coil[], machine: Machine): Filament[] {
  if (!coils.every(({ corners }) => areaOf(corners) > 0 && corners.every(([r]) => r > 0))) {
    throw new InputError(name, 'must have an area, and lie at R > 0');
  }
  const { rMin, rMax } = boundsOf(machine.limiter);
  return coils.flatMap((coil) => filamentsOf(coil, (rMax - rMin) / 14));
}

export function circuitConductor(
  { name, coils, resistance, inductance, referenceTurns }: Circuit,
  machine: Machine,
): Conductor {
  if (!(referenceTurns > 0) || !coils.some(({ turns }) => turns !== 0))
    throw new InputError(name, 'has no turns');
  return { name, resistance, inductance, filaments: checkedFilaments(name, coils, machine) };
}

/** The conductors of a machine: its circuits, and then its passives. */
export function machineConductors(machine: Machine): Conductor[] {
  const count = machine.circuits.length + machine.passives.length;
  if (count > MAX_CONDUCTORS)
    throw new InputError(machine.name, `has ${count} conductors; the limit is ${MAX_CONDUCTORS}`);
  const conductors = [
    ...machine.circuits.map((circuit) => circuitConductor(circuit, machine)),
    ...machine.passives.map(({ name, resistance, ...ring }) => ({
      name,
      resistance,
      filaments: checkedFilaments(name, [{ ...ring, turns: 1 }], machine),
    })),
  ];
  const resistless = conductors.find(({ resistance }) => !(resistance >= 0));
  if (resistless) throw new InputError(resistless.name, 'must have a resistance of 0 or more');
  const filaments = conductors.reduce((sum, conductor) => sum + conductor.filaments.length, 0);
  if (filaments > MAX_FILAMENTS)
    throw new InputError(machine.name, `has ${filaments} filaments; the limit is ${MAX_FILAMENTS}`);
  return conductors;
}
