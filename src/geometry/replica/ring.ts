import { boxesMeet, boxOf, grown, holdsBox, indexBoxes, type Box } from './boxes.ts';
import { along, FLATNESS, gap, gapToSegment, nearestFraction, type Position } from './curves.ts';
import { turn } from './plates.ts';

type Segment = [Position, Position];

/**
 * A point within this distance [mm] of an outline lies on it. Two approximations of one curve
 * differ by less.
 */
const ON_OUTLINE = 2 * FLATNESS;

export function segmentsOf(points: readonly Position[]): Segment[] {
  return points
    .map((start, i): Segment => [start, points[(i + 1) % points.length]])
    .filter(([start, end]) => gap(start, end) > 0);
}

/** A closed outline of straight pieces, with an index over them. */
export class Ring {
  readonly #segments: Segment[];
  readonly #box: Box;
  readonly #near: (box: Box) => number[];

  constructor(points: readonly Position[]) {
    this.#segments = segmentsOf(points);
    this.#box = grown(boxOf(points), ON_OUTLINE);
    this.#near = indexBoxes(this.#segments.map(boxOf));
  }

  /** How many times the outline runs anticlockwise around `point`. */
  winding(point: Position): number {
    let winding = 0;
    for (const index of this.#near({ ...boxOf([point]), maxX: Infinity })) {
      const [a, b] = this.#segments[index];
      if (a.y <= point.y && b.y > point.y && turn(a, b, point) > 0) winding++;
      if (a.y > point.y && b.y <= point.y && turn(a, b, point) < 0) winding--;
    }
    return winding;
  }

  /**
   * Whether the outline crosses itself. Around a crossing the winding number takes three values,
   * while an outline that only touches itself, such as a ring drawn with a slit, has two.
   */
  crossesItself(): boolean {
    let least = 0;
    let most = 0;
    for (const segment of this.#segments) {
      const [a, b] = segment;
      const reach = ON_OUTLINE / gap(a, b);
      for (const { x, y } of this.#midpointsBetweenContacts(segment)) {
        for (const side of [-reach, reach]) {
          const winding = this.winding({ x: x + side * (a.y - b.y), y: y + side * (b.x - a.x) });
          least = Math.min(least, winding);
          most = Math.max(most, winding);
        }
      }
      if (most - least > 1) return true;
    }
    return false;
  }

  /** Whether some of the closed `path` is inside and none is outside. */
  encloses(path: readonly Position[]): boolean {
    if (!holdsBox(this.#box, boxOf(path))) return false;
    const clear = this.#samplesOf(path).filter((point) => !this.#passesNear(point, ON_OUTLINE));
    return clear.length > 0 && clear.every((point) => this.winding(point) !== 0);
  }

  /** Whether some of the closed `path` lies inside by more than `depth` [mm]. */
  isEnteredBy(path: readonly Position[], depth = ON_OUTLINE): boolean {
    if (!boxesMeet(this.#box, boxOf(path))) return false;
    return this.#samplesOf(path).some(
      (point) => this.winding(point) !== 0 && !this.#passesNear(point, depth),
    );
  }

  /** Whether this outline lies inside the closed `path`, or along it. */
  liesWithin(path: readonly Position[]): boolean {
    if (!holdsBox(grown(boxOf(path), 2 * ON_OUTLINE), this.#box)) return false;
    const around = new Ring(path);
    return this.#segments.every(
      ([corner]) => around.winding(corner) !== 0 || around.#passesNear(corner, ON_OUTLINE),
    );
  }

  #samplesOf(path: readonly Position[]): Position[] {
    return [
      ...path,
      ...segmentsOf(path).flatMap((segment) => this.#midpointsBetweenContacts(segment)),
    ];
  }

  #passesNear(point: Position, reach: number): boolean {
    return this.#near(grown(boxOf([point]), reach)).some(
      (index) => gapToSegment(point, ...this.#segments[index]) <= reach,
    );
  }

  /**
   * Cuts a segment wherever it meets the outline, and gives one point of each piece. Each piece
   * lies wholly inside or wholly outside.
   */
  #midpointsBetweenContacts([a, b]: Segment): Position[] {
    const cuts = [0, 1];
    for (const index of this.#near(grown(boxOf([a, b]), ON_OUTLINE))) {
      const [c, d] = this.#segments[index];
      const fromA = turn(c, d, a);
      const fromB = turn(c, d, b);
      if (fromA * fromB < 0 && turn(a, b, c) * turn(a, b, d) < 0)
        cuts.push(fromA / (fromA - fromB));
      else if (gapToSegment(c, a, b) <= ON_OUTLINE) cuts.push(nearestFraction(c, a, b));
    }
    const ordered = [...new Set(cuts)].sort((s, t) => s - t);
    return ordered.slice(1).map((cut, i) => along(a, b, (ordered[i] + cut) / 2));
  }
}
