/**
 * Finds the flux on the axis and at the boundary, and the separatrix, from one file's map and its
 * other graphs.
 */
import { mean } from 'd3-array';
import { polygonContains } from 'd3-polygon';
import type { Interval, MapFrame } from '../../model/graphs/arrays.ts';
import { formatQuantity } from '../axis/quantity.ts';
import { isolines } from '../maps/contours.ts';
import { sample } from '../maps/field.ts';
import { pointsOf } from './outlines.ts';
import type { Feature, LayerId } from './picture.ts';

function meanOn(map: MapFrame, outlines: Feature[], layer: LayerId): number | undefined {
  const points = outlines
    .filter((feature) => feature.layer === layer)
    .flatMap((feature) => pointsOf(feature.points));
  return mean(points, ([r, z]) => sample(map, r, z));
}

/**
 * The flux on the axis and at the boundary. Where the file does not store one, it is read off the
 * map.
 */
export function fluxSpan(
  map: MapFrame,
  outlines: Feature[],
  stored: [axis?: number, boundary?: number],
): Interval | undefined {
  const axis = stored[0] ?? meanOn(map, outlines, 'axis');
  const boundary = stored[1] ?? meanOn(map, outlines, 'boundary');
  return axis === undefined || boundary === undefined || axis === boundary
    ? undefined
    : [axis, boundary];
}

export function fluxAt([axis, boundary]: Interval, normalised: number): number {
  return axis + normalised * (boundary - axis);
}

export function levelLabel(level: number, unit: string, span?: Interval): string {
  const value = formatQuantity(level, unit);
  if (!span) return value;
  return `ψN = ${Number(((level - span[0]) / (span[1] - span[0])).toFixed(3))}, ψ = ${value}`;
}

/**
 * Keeps the isolines that belong to the plasma, since the same flux also closes around coils. They
 * pass its X-points or its boundary, or enclose its axis.
 */
function ofThePlasma(lines: number[][], { r, z }: MapFrame, outlines: Feature[]): number[][] {
  const pointsIn = (...layers: LayerId[]): ReturnType<typeof pointsOf> =>
    outlines
      .filter(({ layer }) => layers.includes(layer))
      .flatMap(({ points }) => pointsOf(points));
  const landmarks = pointsIn('xPoints', 'boundary');
  const axes = pointsIn('axis');
  if (landmarks.length + axes.length === 0) return lines;
  const cell = (axis: Float64Array): number =>
    (axis[axis.length - 1] - axis[0]) / (axis.length - 1);
  const reach = 2 * Math.hypot(cell(r), cell(z));
  return lines.filter((line) => {
    const path = pointsOf(line);
    return (
      axes.some((axis) => polygonContains(path, axis)) ||
      landmarks.some(([r0, z0]) => path.some(([r1, z1]) => Math.hypot(r1 - r0, z1 - z0) < reach))
    );
  });
}

/** The isoline through the first X-point. A plasma without one has the isoline of its boundary in its place. */
export function separatrix(
  map: MapFrame,
  outlines: Feature[],
  unit: string,
  span?: Interval,
): Feature[] {
  const [r, z] = outlines.find(({ layer }) => layer === 'xPoints')?.points ?? [];
  const atXPoint = sample(map, r, z);
  const [name, level] = Number.isNaN(atXPoint)
    ? ['Boundary flux surface, no X-point', span?.[1]]
    : ['Separatrix', atXPoint];
  if (level === undefined) return [];
  const label = `${name}: ${levelLabel(level, unit, span)}`;
  return ofThePlasma(isolines(map, level), map, outlines).map((points) => ({
    layer: 'separatrix',
    label,
    points,
  }));
}
