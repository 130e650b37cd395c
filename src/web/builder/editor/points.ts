/** The edits of one shape's points. An edit that would break a rule returns the shape unchanged. */
import {
  along,
  corner,
  edgesOf,
  flattenEdge,
  gapToPath,
  type Position,
} from '../../../geometry/replica/curves.ts';
import { movePlateCorner } from '../../../geometry/replica/plates.ts';
import { kindOf, REPLICA_LIMITS, type Shape } from '../../../model/replica/replica.ts';
import { withPoints } from './transforms.ts';

const MIN_CORNERS = 3;
/** A click within this distance [mm] of an edge adds a point to it. */
export const EDGE_REACH = 20;

/** The place on the chord's perpendicular bisector that is nearest to `to`. */
function symmetricTo(start: Position, end: Position, to: Position): Position {
  const middle = along(start, end, 0.5);
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const slide = ((to.x - middle.x) * dx + (to.y - middle.y) * dy) / (dx ** 2 + dy ** 2 || 1);
  return { x: to.x - slide * dx, y: to.y - slide * dy };
}

export function movePoint(shape: Shape, index: number, to: Position, symmetric = false): Shape {
  const { points } = shape;
  if (kindOf(shape) === 'parallelogram')
    return withPoints(shape, movePlateCorner(points, index, to));
  const place =
    symmetric && points[index].isCurveControl
      ? symmetricTo(points.at(index - 1)!, points[(index + 1) % points.length], to)
      : to;
  return withPoints(shape, (points as Position[]).with(index, place));
}

export function removePoint(shape: Shape, index: number): Shape {
  const { points } = shape;
  if (kindOf(shape) !== 'polygon') return shape;
  const corners = points.filter(({ isCurveControl }) => !isCurveControl).length;
  if (!points[index].isCurveControl && corners <= MIN_CORNERS) return shape;
  // Two curve points cannot be neighbours, so a corner between two takes the second with it.
  const next = (index + 1) % points.length;
  const takesNext = points[next].isCurveControl && points.at(index - 1)!.isCurveControl;
  return { ...shape, points: points.filter((_, i) => i !== index && !(takesNext && i === next)) };
}

export function addPoint(
  shape: Shape,
  at: Position,
  isCurveControl: boolean,
  reach = EDGE_REACH,
): Shape {
  if (kindOf(shape) !== 'polygon' || shape.points.length >= REPLICA_LIMITS.points) return shape;
  const [nearest] = edgesOf(shape.points)
    .map((edge) => ({ edge, path: [...flattenEdge(edge), edge.end] }))
    .map((entry) => ({ ...entry, away: gapToPath(at, entry.path) }))
    .sort((a, b) => a.away - b.away);
  const { edge, path, away } = nearest;
  if (away > reach || (isCurveControl && edge.through)) return shape;

  const pastCurvePoint = edge.through && gapToPath(at, path.slice((path.length - 1) / 2)) === away;
  const points = shape.points.toSpliced(edge.index + (pastCurvePoint ? 2 : 1), 0, {
    ...corner(at),
    isCurveControl,
  });
  return { ...shape, points };
}
