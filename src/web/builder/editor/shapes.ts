/** Where shapes lie, and what lies at a place. */
import { boxOf, holdsBox, holdsPoint, union, type Box } from '../../../geometry/replica/boxes.ts';
import { flatten, gapToPath, type Position } from '../../../geometry/replica/curves.ts';
import { Ring } from '../../../geometry/replica/ring.ts';
import { kindOf, type Shape } from '../../../model/replica/replica.ts';

/** Curves are drawn to this distance [mm], which is a third of a pixel at the greatest zoom. */
const DRAWN_FLATNESS = 0.02;

interface Footprint {
  path: readonly Position[];
  box: Box;
}

// Shapes are never changed in place, so their points identify their footprint.
const footprints = new WeakMap<Shape['points'], Footprint>();

export function footprintOf({ points }: Shape): Footprint {
  let footprint = footprints.get(points);
  if (!footprint) {
    const path = flatten(points, DRAWN_FLATNESS);
    footprint = { path, box: boxOf(path) };
    footprints.set(points, footprint);
  }
  return footprint;
}

export const boxAround = (shapes: readonly Shape[]): Box =>
  shapes.reduce((box, shape) => union(box, footprintOf(shape).box), boxOf([]));

/**
 * The point about which shapes turn: a probe's position, or else the mean of the points. Unlike the
 * middle of their box, that mean stays in place as they turn.
 */
export function pivotOf(shapes: readonly Shape[]): Position {
  if (shapes.length === 1 && kindOf(shapes[0]) === 'vector') return shapes[0].points[0];
  const points = shapes.flatMap((shape) => shape.points);
  const mean = (axis: keyof Position): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean('x'), y: mean('y') };
}

const covers = (shape: Shape, at: Position): boolean =>
  new Ring(footprintOf(shape).path).winding(at) !== 0;

/** The nearest shape within `reach`. A polygon counts by its outline, as others lie within it. */
export function shapeAt(shapes: readonly Shape[], at: Position, reach: number): Shape | undefined {
  let nearest: Shape | undefined;
  let least = reach;
  for (const shape of shapes) {
    const { path, box } = footprintOf(shape);
    if (!holdsPoint(box, at, reach)) continue;
    const kind = kindOf(shape);
    // Sensors are small and lie on walls and plates, so they win over them.
    const isSensor = kind === 'point' || kind === 'vector';
    const outlineGap = gapToPath(at, [...path, path[0]]);
    const away = isSensor
      ? outlineGap - reach
      : kind === 'parallelogram' && covers(shape, at)
        ? 0
        : outlineGap;
    if (away <= least && (!isSensor || outlineGap <= reach)) {
      nearest = shape;
      least = away;
    }
  }
  return nearest;
}

/** The smallest polygon around a place. */
export function polygonAround(shapes: readonly Shape[], at: Position): Shape | undefined {
  const area = (shape: Shape): number => {
    const { minX, minY, maxX, maxY } = footprintOf(shape).box;
    return (maxX - minX) * (maxY - minY);
  };
  return shapes
    .filter(
      (shape) =>
        kindOf(shape) === 'polygon' && holdsPoint(footprintOf(shape).box, at) && covers(shape, at),
    )
    .sort((a, b) => area(a) - area(b))[0];
}

export const shapesWithin = (shapes: readonly Shape[], box: Box): Shape[] =>
  shapes.filter((shape) => holdsBox(box, footprintOf(shape).box));
