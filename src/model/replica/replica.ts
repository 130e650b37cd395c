/** A drawn machine. Lengths are in mm, with x along R and y along Z, upwards. */
import type { Vertex } from '../../geometry/replica/curves.ts';
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import type { Outline, ShapeKind } from '../../geometry/replica/validation.ts';
import { ELEMENTS, type ElementName, type FieldName } from './elements.ts';

export type Metadata = { name: string } & Partial<Record<FieldName, number>>;

/** Coils that name one circuit are in series. */
export interface Connection {
  circuit: string;
  winding: 1 | -1;
}

export interface Shape {
  id: string;
  element: ElementName;
  points: Vertex[];
  metadata: Metadata | null;
  connection?: Connection;
  /** The thickness of a vessel's wall [mm]. */
  thickness?: number;
  /**
   * The shape's points in the built-in twin that it came from. It counts as published for as long
   * as it has these points.
   */
  publishedPoints?: Vertex[];
}

export interface Discharge {
  /** The plasma current [A]. */
  plasmaCurrent: number;
  /** The vacuum field at the plasma outline's R, in T. */
  toroidalField: number;
}

export interface Replica {
  shapes: Shape[];
  /** The plasma outline, and whether it is drawn. */
  plasmaShape: PlasmaShape & { show: boolean };
  /** The discharge is absent until the user has entered it. */
  discharge?: Discharge;
}

export const REPLICA_LIMITS = {
  shapes: 50_000,
  points: 5_000,
  coordinate: 1e6,
  fileBytes: 50 * 2 ** 20,
};

export const DEFAULT_PLASMA_SHAPE: Replica['plasmaShape'] = {
  show: false,
  R: 250,
  Z: 250,
  a: 100,
  upperElongation: 1.2,
  lowerElongation: 1.3,
  upperTriangularity: 0.2,
  lowerTriangularity: 0.5,
  upperXPointSeverity: 1,
  lowerXPointSeverity: 1,
};

export const EMPTY_REPLICA: Replica = { shapes: [], plasmaShape: DEFAULT_PLASMA_SHAPE };

const ID_LENGTH = 8;

export const newShapeId = (): string =>
  Math.floor(Math.random() * 36 ** ID_LENGTH)
    .toString(36)
    .toUpperCase()
    .padStart(ID_LENGTH, '0');

export function blankMetadata(element: ElementName): Metadata | null {
  const { fields } = ELEMENTS[element];
  return fields && { name: '', ...Object.fromEntries(fields.map((field) => [field, 0])) };
}

export const newShape = (
  element: ElementName,
  points: Vertex[],
  metadata?: Partial<Metadata>,
): Shape => {
  const blank = blankMetadata(element);
  return { id: newShapeId(), element, points, metadata: blank && { ...blank, ...metadata } };
};

export const kindOf = ({ element }: Pick<Shape, 'element'>): ShapeKind => ELEMENTS[element].kind;

export const isLimiter = ({ element }: Pick<Shape, 'element'>): boolean => element === 'limiter';

export const isAsPublished = (shape: Shape): boolean => shape.points === shape.publishedPoints;

export const outlineOf = (shape: Shape): Outline => ({
  kind: kindOf(shape),
  isLimiter: isLimiter(shape),
  isVessel: shape.element === 'vessel',
  isAsPublished: isAsPublished(shape),
  points: shape.points,
});

/** Each shape's own name, or else its element and number, such as "Coil 3". */
export function shapeNames(shapes: readonly Shape[]): string[] {
  const counts = new Map<ElementName, number>();
  return shapes.map((shape) => {
    const number = (counts.get(shape.element) ?? 0) + 1;
    counts.set(shape.element, number);
    const { label } = ELEMENTS[shape.element];
    return shape.metadata?.name.trim() || (isLimiter(shape) ? label : `${label} ${number}`);
  });
}
