/** The six ways in which the Dictionary describes the cross-section of a conductor's element. */

export type Point = [r: number, z: number];

interface Shape {
  /** The structure below `geometry`. */
  name: string;
  parts: string[];
  /** Takes the values of each part, and returns the corners. The first need not be repeated. */
  corners(parts: number[][]): Point[];
}

const POINTS_PER_TURN = 32;

/** Returns points on a circle from the angle `from` through `sweep` [rad], with both ends. */
function arc([r, z]: Point, radius: number, from: number, sweep: number): Point[] {
  const steps = Math.max(1, Math.ceil((POINTS_PER_TURN * Math.abs(sweep)) / (2 * Math.PI)));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = from + (sweep * i) / steps;
    return [r + radius * Math.cos(angle), z + radius * Math.sin(angle)];
  });
}

/** Returns the parallelogram that two sides span from a corner. */
function parallelogram([r, z]: Point, [r1, z1]: Point, [r2, z2]: Point): Point[] {
  return [
    [r, z],
    [r + r1, z + z1],
    [r + r1 + r2, z + z1 + z2],
    [r + r2, z + z2],
  ];
}

/** Pairs R with Z, and drops the padding. */
export const pointsOf = (radii: number[], heights: number[]): Point[] =>
  radii.map((r, i): Point => [r, heights[i]]).filter(([r, z]) => Number.isFinite(r + z));

/** The Dictionary does not say on which side an arc lies. It is taken to be the short one, outwards. */
function arcsOfCircle([radii, heights, curvatureRadii]: number[][]): Point[] {
  const starts = pointsOf(radii, heights);
  const endOf = (i: number): Point => starts[(i + 1) % starts.length];
  const area = starts.reduce((sum, [r, z], i) => sum + r * endOf(i)[1] - z * endOf(i)[0], 0);
  const turn = area < 0 ? -1 : 1;
  return starts.flatMap(([r, z], i): Point[] => {
    const [endR, endZ] = endOf(i);
    const chord = Math.hypot(endR - r, endZ - z);
    if (chord === 0 || !curvatureRadii[i]) return [[r, z]];
    const radius = Math.max(Math.abs(curvatureRadii[i]), chord / 2);
    const halfSweep = Math.asin(chord / 2 / radius);
    const inwards = (turn * radius * Math.cos(halfSweep)) / chord;
    const centre: Point = [
      (r + endR) / 2 - inwards * (endZ - z),
      (z + endZ) / 2 + inwards * (endR - r),
    ];
    const from = Math.atan2(z - centre[1], r - centre[0]);
    return arc(centre, radius, from, 2 * turn * halfSweep).slice(0, -1);
  });
}

/** An annulus is one outline, which runs round the outside and back round the hole. */
function annulus([[r], [z], [inner], [outer]]: number[][]): Point[] {
  const hole = inner > 0 ? arc([r, z], inner, 0, -2 * Math.PI) : [];
  return [...arc([r, z], outer, 0, 2 * Math.PI), ...hole];
}

function thickLine([[r1], [z1], [r2], [z2], [thickness]]: number[][]): Point[] {
  const scale = thickness / Math.hypot(r2 - r1, z2 - z1);
  const across: Point = [-scale * (z2 - z1), scale * (r2 - r1)];
  return parallelogram([r1 - across[0] / 2, z1 - across[1] / 2], [r2 - r1, z2 - z1], across);
}

/** The shapes are in the order of `geometry_type`, which counts from 1. */
export const ELEMENT_SHAPES: Shape[] = [
  { name: 'outline', parts: ['r', 'z'], corners: ([radii, heights]) => pointsOf(radii, heights) },
  {
    name: 'rectangle',
    parts: ['r', 'z', 'width', 'height'],
    corners: ([[r], [z], [width], [height]]) =>
      parallelogram([r - width / 2, z - height / 2], [width, 0], [0, height]),
  },
  {
    // The angle α is measured from the R axis and β from the Z axis, both anticlockwise.
    name: 'oblique',
    parts: ['r', 'z', 'length_alpha', 'length_beta', 'alpha', 'beta'],
    corners: ([[r], [z], [a], [b], [alpha], [beta]]) =>
      parallelogram(
        [r, z],
        [a * Math.cos(alpha), a * Math.sin(alpha)],
        [-b * Math.sin(beta), b * Math.cos(beta)],
      ),
  },
  { name: 'arcs_of_circle', parts: ['r', 'z', 'curvature_radii'], corners: arcsOfCircle },
  { name: 'annulus', parts: ['r', 'z', 'radius_inner', 'radius_outer'], corners: annulus },
  {
    name: 'thick_line',
    parts: ['first_point/r', 'first_point/z', 'second_point/r', 'second_point/z', 'thickness'],
    corners: thickLine,
  },
];
