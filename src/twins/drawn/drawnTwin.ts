import { FAULTS, findFaults, type Fault } from '../../geometry/replica/validation.ts';
import type { ElementName } from '../../model/replica/elements.ts';
import { ReplicaError } from '../../model/replica/read.ts';
import { outlineOf, type Replica } from '../../model/replica/replica.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import { InputError, PlasmaFailure } from '../../physics/errors.ts';
import { generatePreset, staticPreset } from '../presets/generatePreset.ts';
import { withDrawnRatings } from '../ratings.ts';
import type { Preset } from '../registry.ts';
import { needsOf } from './needs.ts';
import { targetOf } from './plasma.ts';
import { named, toMachine } from './toMachine.ts';

export interface DrawnTwin {
  description: string;
  machine: Machine;
  presets: Preset[];
}

const MAX_LISTED = 30;

const CONDUCTORS: ElementName[] = ['coil', 'passive', 'vessel'];

/** The elements that cannot be simulated with each fault. */
const OBSTRUCTED: Record<Fault['kind'], ElementName[]> = {
  overlap: [],
  insideLimiter: CONDUCTORS,
  acrossLimiter: CONDUCTORS,
  selfIntersection: ['limiter', 'vessel'],
};

/**
 * The faults that prevent a simulation, each as a line that names its shape. Overlapping plates and
 * sensors inside the limiter do not prevent one.
 */
export function obstaclesTo(replica: Replica): string[] {
  const shapes = named(replica.shapes);
  const names = new Map(shapes.map(({ id, name }) => [id as string | undefined, `${name}: `]));
  const faults = findFaults(shapes.map(outlineOf)).filter(({ index, kind }) =>
    OBSTRUCTED[kind].includes(shapes[index].element),
  );
  return [
    ...faults.map(({ index, kind }) => `${shapes[index].name}: ${FAULTS[kind]}`),
    ...needsOf(replica).map(
      ({ shapeId, message, offer }) =>
        `${names.get(shapeId) ?? ''}${message}${offer ? ` Suggested: ${offer.says}.` : ''}`,
    ),
  ];
}

/**
 * The machine of a drawing, with presets that hold its plasma. It takes a few seconds.
 *
 * @throws ReplicaError that says what is missing, or why no plasma holds
 */
export function drawnTwin(replica: Replica, name: string): DrawnTwin {
  const obstacles = obstaclesTo(replica);
  if (obstacles.length > 0) {
    const rest = obstacles.length > MAX_LISTED ? [`and ${obstacles.length - MAX_LISTED} more`] : [];
    throw new ReplicaError([...obstacles.slice(0, MAX_LISTED), ...rest].join('\n'));
  }
  const machine = toMachine(replica, name);
  try {
    const flatTop = generatePreset(machine, targetOf(replica));
    const radius = (replica.plasmaShape.R / 1000).toFixed(2);
    const description = `Drawn in the replica builder, R = ${radius} m, with ${machine.circuits.length} circuits.`;
    const presets = [flatTop, staticPreset(flatTop)];
    return { description, machine: withDrawnRatings(machine, presets), presets };
  } catch (error) {
    if (error instanceof InputError) throw new ReplicaError(`${error.message}.`);
    if (!(error instanceof PlasmaFailure)) throw error;
    throw new ReplicaError(
      `These coils do not hold this plasma: ${error.message}. Add coils, raise their limits, or ask for a rounder outline.`,
    );
  }
}
