import Flatbush from 'flatbush';
import { boxOf } from './boxes.ts';
import { flatten, type Position, type Vertex } from './curves.ts';
import { coreOf, coresOverlap } from './plates.ts';
import { Ring } from './ring.ts';

export type ShapeKind = 'polygon' | 'parallelogram' | 'vector' | 'point';

export interface Outline {
  kind: ShapeKind;
  isLimiter: boolean;
  isVessel: boolean;
  /** Whether it is an unchanged shape of a built-in twin. */
  isAsPublished: boolean;
  points: readonly Vertex[];
}

export const FAULTS = {
  overlap: 'Parallelograms cannot overlap.',
  insideLimiter: 'Shapes cannot be inside a limiter.',
  acrossLimiter: 'A conductor cannot reach into the limiter.',
  selfIntersection: 'Polygon should not intersect itself.',
};

export interface Fault {
  /** The shape's place in the list. */
  index: number;
  kind: keyof typeof FAULTS;
  /** Whether every shape involved is as published, so that the fault is not the user's. */
  isAsPublished: boolean;
}

/** A limiter that is traced along a vessel strays from it. It may do so by this share of its width. */
const VESSEL_ALLOWANCE = 0.01;

function overlaps(outlines: readonly Outline[]): Fault[] {
  // Cores are computed again where they are needed, because keeping thousands costs more in
  // garbage collection.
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

  const found = new Map<number, Fault>();
  // The user's plates go first, so that a published one which they overlap is marked as their fault.
  for (const isAsPublished of [false, true]) {
    for (const [place, index] of plates.entries()) {
      // Plates that are already marked are skipped. Otherwise n plates in one pile would cost n²
      // tests.
      if (outlines[index].isAsPublished !== isAsPublished || found.has(index)) continue;
      const at = 4 * place;
      for (const other of tree.search(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3])) {
        if (other === place || !coresOverlap(coreAt(index)!, coreAt(plates[other])!)) continue;
        for (const each of [index, plates[other]])
          if (!found.has(each)) found.set(each, { index: each, kind: 'overlap', isAsPublished });
      }
    }
  }
  return [...found.values()];
}

function limiterFaults(outlines: readonly Outline[]): Fault[] {
  const limiter = outlines.find(({ isLimiter }) => isLimiter);
  if (!limiter) return [];
  const limiterPath = flatten(limiter.points);
  const ring = new Ring(limiterPath);
  const { minX, maxX } = boxOf(limiterPath);

  function faultOf({ kind, isVessel, points }: Outline): Fault['kind'] | undefined {
    const path = flatten(points);
    if (ring.encloses(path)) return 'insideLimiter';
    const isAcross = isVessel
      ? ring.isEnteredBy(path, VESSEL_ALLOWANCE * (maxX - minX))
      : kind === 'parallelogram' && (ring.isEnteredBy(path) || ring.liesWithin(path));
    return isAcross ? 'acrossLimiter' : undefined;
  }

  return outlines.flatMap((outline, index) => {
    const kind = outline.isLimiter ? undefined : faultOf(outline);
    return kind
      ? { index, kind, isAsPublished: outline.isAsPublished && limiter.isAsPublished }
      : [];
  });
}

const selfIntersections = (outlines: readonly Outline[]): Fault[] =>
  outlines.flatMap(({ kind, points, isAsPublished }, index) =>
    kind === 'polygon' && new Ring(flatten(points)).crossesItself()
      ? { index, kind: 'selfIntersection', isAsPublished }
      : [],
  );

/** Every fault of a drawing, in the order of its shapes. */
export const findFaults = (outlines: readonly Outline[]): Fault[] =>
  [...overlaps(outlines), ...limiterFaults(outlines), ...selfIntersections(outlines)].sort(
    (a, b) => a.index - b.index,
  );
