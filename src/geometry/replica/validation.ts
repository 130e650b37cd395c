import { boxOf, indexBoxes } from './boxes.ts';
import { flatten, type Vertex } from './curves.ts';
import { coreOf, coresOverlap } from './plates.ts';
import { Ring } from './ring.ts';

export type ShapeKind = 'polygon' | 'parallelogram' | 'vector' | 'point';

export interface Outline {
  kind: ShapeKind;
  isLimiter: boolean;
  points: readonly Vertex[];
}

export const FAULTS = {
  overlap: 'Parallelograms cannot overlap.',
  insideLimiter: 'Shapes cannot be inside a limiter.',
  selfIntersection: 'Polygon should not intersect itself.',
};

export interface Fault {
  /** The shape's place in the list. */
  index: number;
  kind: keyof typeof FAULTS;
}

function overlapping(outlines: readonly Outline[]): number[] {
  const plates = outlines.flatMap(({ kind, points }, index) => {
    const core = kind === 'parallelogram' && coreOf(points);
    return core ? [{ index, core, box: boxOf(core) }] : [];
  });
  const near = indexBoxes(plates.map(({ box }) => box));
  const found = new Set<number>();
  for (const plate of plates) {
    // Skipping those already found keeps a pile of plates from costing its square.
    if (found.has(plate.index)) continue;
    for (const other of near(plate.box).map((i) => plates[i])) {
      if (other !== plate && coresOverlap(plate.core, other.core))
        found.add(plate.index).add(other.index);
    }
  }
  return [...found];
}

/** Every fault of a drawing, in the order of its shapes. */
export function findFaults(outlines: readonly Outline[]): Fault[] {
  const faults = overlapping(outlines).map((index): Fault => ({ index, kind: 'overlap' }));
  const limiter = outlines.find(({ isLimiter }) => isLimiter);
  const limiterRing = limiter && new Ring(flatten(limiter.points));
  for (const [index, { kind, isLimiter, points }] of outlines.entries()) {
    const path = flatten(points);
    if (!isLimiter && limiterRing?.encloses(path)) faults.push({ index, kind: 'insideLimiter' });
    if (kind === 'polygon' && new Ring(path).crossesItself())
      faults.push({ index, kind: 'selfIntersection' });
  }
  return faults.sort((a, b) => a.index - b.index);
}
