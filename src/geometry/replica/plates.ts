/**
 * The geometry of plates, which are the parallelograms that stand for coils and passive conductors.
 */
import { orient2d } from 'robust-predicates';
import { along, gap, type Position } from './curves.ts';

/**
 * Plates that overlap by less than twice this distance [mm] count as touching, which forgives
 * rounded coordinates.
 */
export const TOUCH = 0.001;

/** Twice the area of abc, positive when it runs anticlockwise with y up. The sign is exact. */
export const turn = (a: Position, b: Position, c: Position): number =>
  -orient2d(a.x, a.y, b.x, b.y, c.x, c.y);

const around = <Item>(items: readonly Item[], index: number): Item =>
  items[(index + items.length) % items.length];

export function isConvex(corners: readonly Position[]): boolean {
  const turns = corners.map((b, i) => {
    const a = around(corners, i - 1);
    const c = around(corners, i + 1);
    return turn(a, b, c) / (gap(a, b) + gap(b, c) || 1);
  });
  return turns.every((depth) => depth >= -TOUCH) || turns.every((depth) => depth <= TOUCH);
}

/**
 * The core of a convex plate is the plate shrunk by `TOUCH`, with its corners anticlockwise. A
 * plate with no thickness has no core.
 */
export function coreOf(plate: readonly Position[]): Position[] | undefined {
  const twiceArea = turn(plate[0], plate[1], plate[2]) + turn(plate[0], plate[2], plate[3]);
  const ordered = twiceArea < 0 ? plate.toReversed() : plate;
  const corners = ordered.filter((point, i) => gap(point, around(ordered, i + 1)) > TOUCH);
  const perimeter = corners.reduce((sum, point, i) => sum + gap(point, around(corners, i + 1)), 0);
  if (Math.abs(twiceArea) <= 2 * TOUCH * perimeter) return undefined;

  return corners.map((point, i) => {
    const u = inwardNormal(around(corners, i - 1), point);
    const v = inwardNormal(point, around(corners, i + 1));
    const mitre = TOUCH / (1 + u.x * v.x + u.y * v.y);
    return { x: point.x + mitre * (u.x + v.x), y: point.y + mitre * (u.y + v.y) };
  });
}

function inwardNormal(a: Position, b: Position): Position {
  const length = gap(a, b);
  return { x: (a.y - b.y) / length, y: (b.x - a.x) / length };
}

const hasSeparatingSide = (a: readonly Position[], b: readonly Position[]): boolean =>
  a.some((start, i) => b.every((point) => turn(start, around(a, i + 1), point) <= 0));

/** Two convex outlines are apart exactly when a side of one has all of the other beyond it. */
export const coresOverlap = (a: readonly Position[], b: readonly Position[]): boolean =>
  !hasSeparatingSide(a, b) && !hasSeparatingSide(b, a);

export const completeParallelogram = (a: Position, b: Position, c: Position): Position[] => [
  a,
  b,
  c,
  { x: a.x + c.x - b.x, y: a.y + c.y - b.y },
];

export interface PlateMeasures {
  centre: Position;
  /** The lengths of the first and the second side. */
  width: number;
  height: number;
  /** The angle from the first side to the second, from 0 to 180 degrees. */
  angle: number;
  /** The angle from the R axis to the first side, in degrees. */
  rotation: number;
  /** The handedness is 1 when the corners run anticlockwise, and otherwise −1. */
  hand: number;
}

export const DEGREE = Math.PI / 180;
export const directionOf = (a: Position, b: Position): number =>
  Math.atan2(b.y - a.y, b.x - a.x) / DEGREE;

export const stepFrom = ({ x, y }: Position, length: number, degrees: number): Position => ({
  x: x + length * Math.cos(degrees * DEGREE),
  y: y + length * Math.sin(degrees * DEGREE),
});

export function measurePlate([a, b, c]: readonly Position[]): PlateMeasures {
  const dot = (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y);
  const cross = turn(a, b, c);
  return {
    centre: along(a, c, 0.5),
    width: gap(a, b),
    height: gap(b, c),
    angle: Math.atan2(Math.abs(cross), dot) / DEGREE,
    rotation: directionOf(a, b),
    hand: cross < 0 ? -1 : 1,
  };
}

export function plateFrom({
  centre,
  width,
  height,
  angle,
  rotation,
  hand,
}: PlateMeasures): Position[] {
  const second = rotation + hand * Math.min(180, Math.max(0, angle));
  const signs = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  return signs.map(([u, v]) =>
    stepFrom(stepFrom(centre, (u * width) / 2, rotation), (v * height) / 2, second),
  );
}

/** Moves one corner. The opposite corner stays, and the sides keep their directions. */
export function movePlateCorner(
  plate: readonly Position[],
  index: number,
  to: Position,
): Position[] {
  const [next, fixed, previous] = [1, 2, 3].map((step) => around(plate, index + step));
  const area = turn(fixed, next, previous);
  if (area === 0) return [...plate];
  const moved = [
    to,
    along(fixed, next, turn(fixed, to, previous) / area),
    fixed,
    along(fixed, previous, turn(fixed, next, to) / area),
  ];
  return plate.map((_, i) => around(moved, i - index));
}
