import { isClosed, pointsOf, signedArea } from './outlines.ts';
import type { Solid } from './picture.ts';

const DEGREES_PER_STEP = 5;
/** A bend of more than 36° stays sharp in the shading. */
const COS_SMOOTH_BEND = Math.cos(Math.PI / 5);

type Mesh = Pick<Solid, 'positions' | 'normals' | 'indices'>;
/** A point of the cross-section, with its outward normal. */
type OutlinePoint = [r: number, z: number, normalR: number, normalZ: number];

function withNormals(line: number[]): OutlinePoint[] {
  const all = pointsOf(line);
  const points = (signedArea(line) < 0 ? all.reverse() : all).filter(
    ([r, z], i) => i === 0 || r !== all[i - 1][0] || z !== all[i - 1][1],
  );
  const normals = points.slice(1).map(([r, z], i) => {
    const dr = r - points[i][0];
    const dz = z - points[i][1];
    return [dz / Math.hypot(dr, dz), -dr / Math.hypot(dr, dz)];
  });
  if (normals.length === 0) return [];
  return points.flatMap(([r, z], i): OutlinePoint[] => {
    const before = normals[i - 1] ?? normals[i];
    const after = normals[i] ?? normals[i - 1];
    if (before[0] * after[0] + before[1] * after[1] < COS_SMOOTH_BEND)
      return [before, after].map(([nr, nz]) => [r, z, nr, nz]);
    const nr = before[0] + after[0];
    const nz = before[1] + after[1];
    return [[r, z, nr / Math.hypot(nr, nz), nz / Math.hypot(nr, nz)]];
  });
}

/**
 * Sweeps a line about the Z axis through `degrees`, centred on +Y so that the gap faces −Y.
 * `capped` closes the cut ends of a convex outline.
 */
export function revolve(line: number[], degrees: number, capped: boolean): Mesh {
  const outline = withNormals(line);
  const count = outline.length;
  const steps = Math.ceil(degrees / DEGREES_PER_STEP);
  const angle = (step: number): number =>
    Math.PI / 2 + ((step / steps - 0.5) * degrees * Math.PI) / 180;
  const positions: number[] = [];
  const normals: number[] = [];
  const indices: number[] = [];
  for (let step = 0; step <= steps; step++) {
    const cos = Math.cos(angle(step));
    const sin = Math.sin(angle(step));
    for (const [i, [r, z, nr, nz]] of outline.entries()) {
      positions.push(r * cos, r * sin, z);
      normals.push(nr * cos, nr * sin, nz);
      const vertex = step * count + i;
      if (step > 0 && i > 0)
        indices.push(
          vertex - count - 1,
          vertex - 1,
          vertex,
          vertex - count - 1,
          vertex,
          vertex - count,
        );
    }
  }
  for (const step of capped && isClosed(line) ? [0, steps] : []) {
    const cos = Math.cos(angle(step));
    const sin = Math.sin(angle(step));
    const outwards = step === 0 ? -1 : 1;
    const first = positions.length / 3;
    for (const [i, [r, z]] of outline.entries()) {
      positions.push(r * cos, r * sin, z);
      normals.push(-outwards * sin, outwards * cos, 0);
      if (i > 1) indices.push(first, first + i - 1, first + i);
    }
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    indices: Uint32Array.from(indices),
  };
}
