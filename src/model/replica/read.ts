import type { ErrorObject, ValidateFunction } from 'ajv';
import { isConvex } from '../../geometry/replica/plates.ts';
import { ELEMENTS, type ElementName } from './elements.ts';
import {
  blankMetadata,
  DEFAULT_PLASMA_SHAPE,
  isLimiter,
  kindOf,
  newShapeId,
  type Metadata,
  type Replica,
  type Shape,
} from './replica.ts';
import type { ReplicaFile } from './schema.ts';

/**
 * A replica that cannot be used. The message is for the user, and names the shape and the field.
 */
export class ReplicaError extends Error {}

const POINT_COUNTS = { parallelogram: 4, vector: 2, point: 1 };

function describeShape(shape: unknown, index: number): string {
  const { element, metadata } = (shape ?? {}) as Partial<Shape>;
  const known = typeof element === 'string' && Object.hasOwn(ELEMENTS, element);
  const name = typeof metadata?.name === 'string' && metadata.name ? ` "${metadata.name}"` : '';
  return `Shape ${index + 1}${known ? ` (${ELEMENTS[element].label}${name})` : ''}`;
}

function describeSchemaError(
  { instancePath, keyword, params, message }: ErrorObject,
  file: unknown,
): string {
  const path = instancePath.split('/').slice(1);
  if (keyword === 'required') path.push(params.missingProperty);
  const complaint =
    {
      required: 'is missing',
      enum: `must be one of ${params.allowedValues?.join(', ')}`,
      type: `must be of type ${String(params.type).replace(',null', '')}`,
    }[keyword] ?? message;
  if (path[0] !== 'shapes' || path.length < 2)
    return `${path.join('.') || 'The content'} ${complaint}.`;

  const index = Number(path[1]);
  const [field, number, part] = path.slice(2);
  const place =
    field === 'points' && number
      ? [`point ${Number(number) + 1}`, part]
      : [path.slice(2).join('.')];
  return `${describeShape((file as ReplicaFile).shapes[index], index)}: ${place.filter(Boolean).join(', ') || 'it'} ${complaint}.`;
}

function pointsFault(shape: Shape): string | undefined {
  const { points } = shape;
  const kind = kindOf(shape);
  const curved = points.map(({ isCurveControl }) => isCurveControl);
  if (kind === 'polygon') {
    if (curved.filter((isCurve) => !isCurve).length < 3)
      return 'points must hold at least 3 corners.';
    const doubled = curved.findIndex((isCurve, i) => isCurve && curved[(i + 1) % curved.length]);
    return doubled < 0 ? undefined : `point ${doubled + 1} is a curve point next to another one.`;
  }
  if (points.length !== POINT_COUNTS[kind])
    return `points must hold ${POINT_COUNTS[kind]}, not ${points.length}.`;
  if (curved.includes(true))
    return `point ${curved.indexOf(true) + 1} is a curve point, which only polygons have.`;
  if (kind === 'parallelogram' && !isConvex(points))
    return 'points must run in order around a parallelogram.';
  return undefined;
}

/** Keys that this version does not know are kept, so that an export loses none. */
function readMetadata(
  element: ElementName,
  given?: Record<string, unknown> | null,
): Metadata | null {
  const entered = Object.entries(given ?? {}).filter(([, value]) => value !== null);
  const blank = blankMetadata(element);
  return blank || entered.length > 0
    ? { name: '', ...blank, ...Object.fromEntries(entered) }
    : null;
}

function applyAdditions(
  shapes: Shape[],
  { circuits = [], walls = [], published = [] }: NonNullable<ReplicaFile['separatrix']>,
): void {
  const shapeAt = (index: number, element: ElementName, field: string): Shape => {
    if (shapes[index]?.element === element) return shapes[index];
    throw new ReplicaError(
      `separatrix.${field} names shape ${index + 1}, which is not a ${element}.`,
    );
  };
  for (const { name, coils } of circuits) {
    for (const { shape, winding } of coils) {
      const coil = shapeAt(shape, 'coil', 'circuits');
      if (coil.connection)
        throw new ReplicaError(
          `${describeShape(coil, shape)}: separatrix.circuits names it twice.`,
        );
      coil.connection = { circuit: name, winding };
    }
  }
  for (const { shape, thickness } of walls) shapeAt(shape, 'vessel', 'walls').thickness = thickness;
  for (const shape of published.flatMap((index) => shapes[index] ?? []))
    shape.publishedPoints = shape.points;
}

/** Reads a replica file's content. `validate` is the compiled `replicaFileSchema`. */
export function readReplica(content: unknown, validate: ValidateFunction): Replica {
  const { version } = (content ?? {}) as { version?: unknown };
  if (typeof version === 'string' && !version.startsWith('1.')) {
    throw new ReplicaError(
      `version is ${version}, and only replica files of version 1 can be read.`,
    );
  }
  if (!validate(content)) throw new ReplicaError(describeSchemaError(validate.errors![0], content));
  const file = content as ReplicaFile;

  const shapes = file.shapes.map(({ element, points, metadata }, index) => {
    const shape = {
      id: newShapeId(),
      element,
      points: points.map(({ x, y, isCurveControl = false }) => ({ x, y, isCurveControl })),
      metadata: readMetadata(element, metadata),
    };
    const fault = pointsFault(shape);
    if (fault) throw new ReplicaError(`${describeShape(shape, index)}: ${fault}`);
    return shape;
  });
  const second = shapes.filter(isLimiter).at(1);
  if (second)
    throw new ReplicaError(
      `${describeShape(second, shapes.indexOf(second))}: a replica has at most one limiter.`,
    );
  applyAdditions(shapes, file.separatrix ?? {});

  const discharge = file.separatrix?.discharge;
  return {
    shapes,
    plasmaShape: { ...DEFAULT_PLASMA_SHAPE, ...file.plasmaShape },
    ...(discharge && { discharge }),
  };
}
