import type { Point } from '../../geometry/polygon.ts';
import { TWO_PI } from '../constants.ts';
import { nearbyXPoints, normalisedFlux, type Topology } from '../equilibrium/topology.ts';
import type { RayTracer } from './rays.ts';

/** The size [m] and form of the last closed surface, from its four extreme points. */
export interface BoundaryShape {
  rInner: number;
  rOuter: number;
  zTop: number;
  zBottom: number;
  extremes: Record<'inner' | 'outer' | 'top' | 'bottom', Point>;
  rGeometric: number;
  minorRadius: number;
  elongation: number;
  upperTriangularity: number;
  lowerTriangularity: number;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;
const SCAN = 16;

/** The X-points that lie on the boundary. */
function corners(topology: Topology): Point[] {
  return nearbyXPoints(topology)
    .filter(({ psi }) => normalisedFlux(topology, psi) < 1 + 1e-5)
    .map(({ r, z }) => [r, z]);
}

/** `count` points of the boundary, anticlockwise from the outboard side, with its X-points among them. */
export function boundaryOutline(tracer: RayTracer, topology: Topology, count: number): Point[] {
  const outline = Array.from({ length: count }, (_, k) => tracer.boundaryAt((TWO_PI * k) / count));
  for (const corner of corners(topology)) {
    const angle = Math.atan2(
      (corner[1] - topology.axis.z) / tracer.stretch,
      corner[0] - topology.axis.r,
    );
    outline[(Math.round((angle / TWO_PI) * count) + count) % count] = corner;
  }
  return outline;
}

/** The point that lies furthest in a direction, by golden-section search, which also finds a corner. */
function furthest(
  tracer: RayTracer,
  coordinate: 0 | 1,
  sign: number,
  scan: Point[],
  xPoints: Point[],
): Point {
  const further = (a: Point, b: Point): Point =>
    sign * b[coordinate] > sign * a[coordinate] ? b : a;
  const best = scan.indexOf(scan.reduce(further));
  let from = (TWO_PI * (best - 1)) / SCAN;
  let to = (TWO_PI * (best + 1)) / SCAN;
  let kept = tracer.boundaryAt(from + GOLDEN * (to - from));
  while (Math.abs(to - from) > 2e-3) {
    const angle = to - GOLDEN * (to - from);
    const tried = tracer.boundaryAt(angle);
    if (further(kept, tried) === tried) {
      to = from + GOLDEN * (to - from);
      kept = tried;
    } else {
      from = to;
      to = angle;
    }
  }
  return xPoints.reduce(further, kept);
}

export function boundaryShape(tracer: RayTracer, topology: Topology): BoundaryShape {
  const scan = Array.from({ length: SCAN }, (_, k) => tracer.boundaryAt((TWO_PI * k) / SCAN));
  const xPoints = corners(topology);
  const extremes = {
    inner: furthest(tracer, 0, -1, scan, xPoints),
    outer: furthest(tracer, 0, 1, scan, xPoints),
    top: furthest(tracer, 1, 1, scan, xPoints),
    bottom: furthest(tracer, 1, -1, scan, xPoints),
  };
  const [rInner] = extremes.inner;
  const [rOuter] = extremes.outer;
  const [rTop, zTop] = extremes.top;
  const [rBottom, zBottom] = extremes.bottom;
  const rGeometric = (rOuter + rInner) / 2;
  const minorRadius = (rOuter - rInner) / 2;
  return {
    rInner,
    rOuter,
    zTop,
    zBottom,
    extremes,
    rGeometric,
    minorRadius,
    elongation: (zTop - zBottom) / (2 * minorRadius),
    upperTriangularity: (rGeometric - rTop) / minorRadius,
    lowerTriangularity: (rGeometric - rBottom) / minorRadius,
  };
}
