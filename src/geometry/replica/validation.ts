import Flatbush from 'flatbush';
import { boxOf } from './boxes.ts';
import { flatten, type Position, type Vertex } from './curves.ts';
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
  // Cores are made again where they are needed. Keeping thousands costs more, in garbage collection.
  const coreAt = (index: number): Position[] | undefined =>
    outlines[index].kind === 'parallelogram' ? coreOf(outlines[index].points) : undefined;
  const plates: number[] = [];
  const boxes = new Float64Array(4 * outlines.length);
  for (let index = 0; index < outlines.length; index++) {
    const core = coreAt(index);
    if (!core) continue;
    const { minX, minY, maxX, maxY } = boxOf(core);
    boxes.set([minX, minY, maxX, maxY], 4 * plates.length);
    plates.push(index);
  }
  if (plates.length === 0) return [];
  const tree = new Flatbush(plates.length);
  for (let at = 0; at < 4 * plates.length; at += 4)
    tree.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
  tree.finish();

  const found = new Set<number>();
  for (let place = 0; place < plates.length; place++) {
    const [index, at] = [plates[place], 4 * place];
    // Skipping those already found keeps a pile of plates from costing its square.
    if (found.has(index)) continue;
    for (const other of tree.search(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3])) {
      if (other !== place && coresOverlap(coreAt(index)!, coreAt(plates[other])!))
        found.add(index).add(plates[other]);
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
