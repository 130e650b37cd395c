import { centreOf, grown, type Box } from '../../../geometry/replica/boxes.ts';
import { gap, type Position } from '../../../geometry/replica/curves.ts';
import { kindOf, type Shape } from '../../../model/replica/replica.ts';
import { boxAround } from './shapes.ts';
import type { Grip } from './transforms.ts';

export type Handle = { at: Position } & (
  | { kind: 'point'; index: number; isCurveControl: boolean }
  | { kind: 'resize'; grip: Grip }
  | { kind: 'rotate' }
);

/**
 * The selection's box stands this many pixels off the shapes, so that its handles never cover their
 * corners.
 */
const SELECTION_MARGIN = 12;
const ROTATION_ARM = 35;
const HANDLE_REACH = 7;

const GRIPS: Grip[] = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })))
  .filter(({ x, y }) => x || y);

/** The box by which a selection is resized and turned. A lone sensor has none. */
export function selectionBoxOf(selected: readonly Shape[], zoom: number): Box | undefined {
  const hasExtent = selected.length > 1 || selected.some((shape) => shape.points.length > 2);
  return hasExtent ? grown(boxAround(selected), SELECTION_MARGIN / zoom) : undefined;
}

export function handlesOf(selected: readonly Shape[], zoom: number): Handle[] {
  const points = selected.length === 1 && kindOf(selected[0]) !== 'point' ? selected[0].points : [];
  const handles = points.map(({ x, y, isCurveControl }, index): Handle => ({
    kind: 'point',
    index,
    isCurveControl,
    at: { x, y },
  }));
  const frame = selectionBoxOf(selected, zoom);
  if (!frame) return handles;

  const { x, y } = centreOf(frame);
  const halfWidth = frame.maxX - x;
  const halfHeight = frame.maxY - y;
  return [
    ...handles,
    ...GRIPS.map((grip): Handle => ({
      kind: 'resize',
      grip,
      at: { x: x + grip.x * halfWidth, y: y + grip.y * halfHeight },
    })),
    { kind: 'rotate', at: { x: x + halfWidth + (ROTATION_ARM - SELECTION_MARGIN) / zoom, y } },
  ];
}

export function handleAt(
  selected: readonly Shape[],
  zoom: number,
  at: Position,
): Handle | undefined {
  // On a shape that is only a few pixels large, its corners must leave room to drag it whole.
  const { minX, minY, maxX, maxY } = boxAround(selected);
  const pointReach = Math.min(HANDLE_REACH / zoom, Math.hypot(maxX - minX, maxY - minY) / 4);
  return handlesOf(selected, zoom)
    .filter(
      (handle) =>
        gap(handle.at, at) <= (handle.kind === 'point' ? pointReach : HANDLE_REACH / zoom),
    )
    .sort((a, b) => gap(a.at, at) - gap(b.at, at))[0];
}
