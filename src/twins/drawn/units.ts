import type { Point } from '../../geometry/polygon.ts';
import { flatten, type Position, type Vertex } from '../../geometry/replica/curves.ts';
import type { Quadrilateral } from '../../physics/machine/machine.ts';
import type { Shape } from '../../model/replica/replica.ts';

export const MILLIMETRE = 1e-3;
/**
 * A curved wall is followed to this distance [mm], which is far finer than the simulator's grid.
 */
const WALL_FLATNESS = 0.5;

export const inMetres = ({ x, y }: Position): Point => [x * MILLIMETRE, y * MILLIMETRE];

export const asVertex = ([r, z]: Point): Vertex => ({
  x: Number((r / MILLIMETRE).toFixed(6)),
  y: Number((z / MILLIMETRE).toFixed(6)),
  isCurveControl: false,
});

export const outlineInMetres = ({ points }: Shape): Point[] =>
  flatten(points, WALL_FLATNESS).map(inMetres);

export const cornersInMetres = ({ points: [a, b, c, d] }: Shape): Quadrilateral => [
  inMetres(a),
  inMetres(b),
  inMetres(c),
  inMetres(d),
];
