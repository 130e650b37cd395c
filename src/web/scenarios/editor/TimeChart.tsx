import { useElementSize } from '@mantine/hooks';
import { scaleLinear } from 'd3-scale';
import type { MouseEvent, PointerEvent, ReactNode } from 'react';
import type { Interval } from '../../../model/graphs/arrays.ts';
import { roundFigure, toDigits } from '../../../physics/numerics/rounding.ts';
import { clamp } from '../../../physics/numerics/vectors.ts';
import { Grid, type Scale, type Scales } from '../../charts/Grid.tsx';
import classes from './editor.module.css';

const MARGIN = { left: 44, right: 14, top: 8, bottom: 8, axis: 28 };
/** A dragged value is rounded to about this share of its axis. */
const RESOLUTION = 0.005;
/** A time is drawn to a point that lies within this many pixels. */
const SNAP_PIXELS = 6;

export interface Cursor {
  time: number;
  duration: number;
  /** The times of the scenario's points. */
  stops: number[];
  moveTo: (time: number) => void;
}

export function stepOf(scale: Scale): number {
  const [from, to] = scale.domain();
  return roundFigure(RESOLUTION * (to - from));
}

export function roundedOn(scale: Scale, value: number): number {
  const [from, to] = scale.domain();
  const step = stepOf(scale);
  return clamp(toDigits(Math.round(value / step) * step, 12) + 0, from, to);
}

export function timeAtPixel(x: Scale, stops: number[], pixel: number): number {
  const gapTo = (time: number): number => Math.abs(x(time) - pixel);
  const nearest = stops.reduce((best, time) => (gapTo(time) < gapTo(best) ? time : best));
  return gapTo(nearest) < SNAP_PIXELS ? nearest : roundedOn(x, x.invert(pixel));
}

interface Props {
  title: ReactNode;
  label: string;
  /** What the chart shows at the cursor. */
  readout: ReactNode;
  domain: Interval;
  height: number;
  cursor: Cursor;
  hasAxis?: boolean;
  onDoubleClick?: (time: number) => void;
  children: (scales: Scales) => ReactNode;
}

/** A chart over the pulse's time. A press in it moves the cursor that all such charts share. */
export function TimeChart({
  title,
  label,
  readout,
  domain,
  height,
  cursor,
  hasAxis,
  onDoubleClick,
  children,
}: Props): ReactNode {
  const { ref, width } = useElementSize();
  const scales = {
    x: scaleLinear([0, cursor.duration], [MARGIN.left, width - MARGIN.right]),
    y: scaleLinear(domain, [height - MARGIN.bottom, MARGIN.top]).nice(),
  };
  const timeOf = ({ clientX, currentTarget }: MouseEvent): number =>
    timeAtPixel(scales.x, cursor.stops, clientX - currentTarget.getBoundingClientRect().left);

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    cursor.moveTo(timeOf(event));
  }

  const across = scales.x(cursor.time);
  return (
    <div ref={ref} className={classes.chart} role="group" aria-label={label}>
      <div className={classes.chartHead}>
        <span>{title}</span>
        <span className={classes.readout}>{readout}</span>
      </div>
      <svg
        width="100%"
        height={height + (hasAxis ? MARGIN.axis : 0)}
        onPointerDown={press}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && cursor.moveTo(timeOf(event))
        }
        onDoubleClick={(event) => onDoubleClick?.(timeOf(event))}
      >
        {width > 0 && (
          <>
            <Grid scales={scales} xLabel={hasAxis ? 'Time (s)' : undefined} />
            <line className={classes.cursor} x1={across} x2={across} y2={height} />
            {children(scales)}
          </>
        )}
      </svg>
    </div>
  );
}
