import { isAsPublished, type Replica } from './replica.ts';
import type { ReplicaFile } from './schema.ts';

export const REPLICA_VERSION = '1.0.0';

export function writeReplica({ shapes, plasmaShape, discharge }: Replica): ReplicaFile {
  const circuits = new Map<string, { shape: number; winding: 1 | -1 }[]>();
  for (const [shape, { connection }] of shapes.entries()) {
    if (!connection) continue;
    const { circuit, winding } = connection;
    circuits.set(circuit, [...(circuits.get(circuit) ?? []), { shape, winding }]);
  }
  const walls = shapes.flatMap(({ thickness }, shape) => (thickness ? [{ shape, thickness }] : []));
  const published = shapes.flatMap((shape, index) => (isAsPublished(shape) ? [index] : []));
  const additions = {
    ...(circuits.size > 0 && { circuits: [...circuits].map(([name, coils]) => ({ name, coils })) }),
    ...(walls.length > 0 && { walls }),
    ...(published.length > 0 && { published }),
    ...(discharge && { discharge }),
  };
  return {
    version: REPLICA_VERSION,
    exportedAt: new Date().toISOString(),
    shapes: shapes.map(({ element, points, metadata }) => ({ element, points, metadata })),
    plasmaShape,
    ...(Object.keys(additions).length > 0 && { separatrix: additions }),
  };
}
