import { useState, type PointerEvent, type ReactNode } from 'react';
import { templateLabel } from '../../../model/graphs/apiNames.ts';
import { pixelMapper, toValue, type Scale } from '../../../plot/axis/scale.ts';
import type { PlotArea } from '../../../plot/figure/primitives.ts';
import { flatten, tex } from '../../../plot/text/richText.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import type { Point } from '../../plots/gestures.ts';
import { PlotSurface } from '../../plots/PlotSurface.tsx';
import { useCardSpec } from '../view/useCardSpec.ts';
import classes from './formulas.module.css';
import { useWriting, type ToolProps } from './tools.tsx';
import { call, referenceTo } from './writing.ts';

/** A chord whose ends are this near along an axis is level or upright, and along both a point [px]. */
const SNAP = 6;
/** Two strokes make a line that shows on any colour. */
const STROKES = [
  ['#000', 4],
  ['#fff', 2],
] as const;

/** Returns the value at a pixel within the axis, with no more digits than tell pixels apart. */
function roundValueAt(scale: Scale, pixel: number): number {
  const [low, high] = scale.pixels.toSorted((a, b) => a - b);
  const value = toValue(scale, Math.min(Math.max(pixel, low), high));
  const step = 10 ** Math.floor(Math.log10((scale.range[1] - scale.range[0]) / (high - low)));
  return Number((Math.round(value / step) * step).toPrecision(12));
}

const valuesAt = ({ x, y }: PlotArea, [across, up]: Point): Point => [
  roundValueAt(x, across),
  roundValueAt(y, up),
];

function pointerPlace({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** A drag on the map draws a chord, and a click picks a point. `preview` stands beside the map. */
export function CutTool({ preview, ...props }: ToolProps & { preview: ReactNode }): ReactNode {
  const { card, graphs, files } = props;
  const spec = useCardSpec(card, files);
  const [area, setArea] = useState<PlotArea>();
  const [drawn, setDrawn] = useState<[Point, Point]>();
  const [pressedAt, setPressedAt] = useState<Point>();
  const middle = area && area.rect.y + area.rect.height / 2;
  const ends = drawn ?? area?.x.pixels.map((across) => valuesAt(area, [across, middle!]));

  const map = referenceTo(card, graphs);
  const isPoint = ends?.[0].join() === ends?.[1].join();
  const formula =
    ends && (isPoint ? call('at', map, ...ends[0]) : call('chord', map, ...ends.flat()));
  useWriting(pressedAt ? undefined : formula, props);

  function draw(from: Point, to: Point): void {
    const snapped = to.map((at, axis) => (Math.abs(at - from[axis]) < SNAP ? from[axis] : at));
    setDrawn([valuesAt(area!, from), valuesAt(area!, snapped as Point)]);
  }
  function press(event: PointerEvent): void {
    if (!area || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setPressedAt(pointerPlace(event));
    draw(pointerPlace(event), pointerPlace(event));
  }
  const [x1, y1, x2, y2] =
    (area && ends?.flatMap(([r, z]) => [pixelMapper(area.x)(r), pixelMapper(area.y)(z)])) ?? [];
  const axes = (['r', 'z'] as const).map((axis) => flatten(tex(templateLabel(card, axis))));

  return (
    <>
      <div className={classes.plots}>
        <div className={classes.plot}>
          <div inert>
            <PlotSurface
              label={`Plot of ${card.name}`}
              spec={spec}
              onZoom={() => {}}
              onReply={({ picture }) => {
                if (picture && JSON.stringify(picture.area) !== JSON.stringify(area))
                  setArea(picture.area);
              }}
              onError={() => setArea(undefined)}
            />
          </div>
          <svg
            className={classes.cut}
            role="img"
            aria-label="Drag on the map to draw a chord, or click a point"
            onPointerDown={press}
            onPointerMove={(event) => pressedAt && draw(pressedAt, pointerPlace(event))}
            onLostPointerCapture={() => setPressedAt(undefined)}
          >
            {x1 !== undefined &&
              STROKES.map(([stroke, strokeWidth]) => (
                <g key={stroke} stroke={stroke} strokeWidth={strokeWidth} fill="none">
                  <line x1={x1} y1={y1} x2={x2} y2={y2} />
                  <circle cx={x1} cy={y1} r={4} />
                </g>
              ))}
          </svg>
        </div>
        {preview}
      </div>
      <div className={classes.fields}>
        {['Start', 'End'].flatMap((end, i) =>
          axes.map((axis, k) => (
            <NumberField
              key={`${i}${k}`}
              label={`${end} ${axis}`}
              disabled={!ends}
              value={ends?.[i][k]}
              onChange={(value) =>
                setDrawn(ends!.with(i, ends![i].with(k, value) as Point) as [Point, Point])
              }
            />
          )),
        )}
      </div>
    </>
  );
}
