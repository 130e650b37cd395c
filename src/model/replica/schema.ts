import { Type, type Static } from 'typebox';
import { ELEMENT_NAMES, FIELDS } from './elements.ts';
import { DEFAULT_PLASMA_SHAPE, REPLICA_LIMITS } from './replica.ts';

const coordinate = Type.Number({
  minimum: -REPLICA_LIMITS.coordinate,
  maximum: REPLICA_LIMITS.coordinate,
});

const metadata = Type.Unsafe<Record<string, unknown> | null>({
  type: ['object', 'null'],
  properties: {
    name: { type: ['string', 'null'] },
    ...Object.fromEntries(
      Object.keys(FIELDS).map((field) => [field, { type: ['number', 'null'] }]),
    ),
  },
});

const shape = Type.Object({
  element: Type.Enum(ELEMENT_NAMES),
  points: Type.Array(
    Type.Object({ x: coordinate, y: coordinate, isCurveControl: Type.Optional(Type.Boolean()) }),
    { maxItems: REPLICA_LIMITS.points },
  ),
  metadata: Type.Optional(metadata),
});

const plasmaShape = Type.Unsafe<Partial<typeof DEFAULT_PLASMA_SHAPE> | null>({
  type: ['object', 'null'],
  properties: Object.fromEntries(
    Object.entries(DEFAULT_PLASMA_SHAPE).map(([field, value]) => [field, { type: typeof value }]),
  ),
});

const shapeIndex = Type.Integer({ minimum: 0 });

/**
 * The data that format 1.0.0 has no place for. It stands under one key, which other readers ignore.
 */
const additions = Type.Object({
  circuits: Type.Optional(
    Type.Array(
      Type.Object({
        name: Type.String({ minLength: 1 }),
        coils: Type.Array(Type.Object({ shape: shapeIndex, winding: Type.Enum([1, -1]) })),
      }),
    ),
  ),
  walls: Type.Optional(
    Type.Array(Type.Object({ shape: shapeIndex, thickness: Type.Number({ exclusiveMinimum: 0 }) })),
  ),
  published: Type.Optional(Type.Array(shapeIndex)),
  discharge: Type.Optional(
    Type.Object({ plasmaCurrent: Type.Number(), toroidalField: Type.Number() }),
  ),
});

export const replicaFileSchema = Type.Object({
  version: Type.String(),
  exportedAt: Type.Optional(Type.String()),
  shapes: Type.Array(shape, { maxItems: REPLICA_LIMITS.shapes }),
  plasmaShape: Type.Optional(plasmaShape),
  separatrix: Type.Optional(additions),
});

export type ReplicaFile = Static<typeof replicaFileSchema>;
