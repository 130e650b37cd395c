import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import type { Interval } from '../../../model/graphs/arrays.ts';
import type { Size } from '../../../plot/figure/figure.ts';
import classes from './layered.module.css';

export const RULER_ROOM = { left: 58, bottom: 40 };
const PIXELS_PER_TICK = 90;

/** The axes and grid behind a cross-section that shows these ranges of R and Z. */
export function Rulers({ size, r, z }: { size: Size; r: Interval; z: Interval }): ReactNode {
  const { left } = RULER_ROOM;
  const bottom = size.height - RULER_ROOM.bottom;
  const [across, up] = [scaleLinear(r, [left, size.width]), scaleLinear(z, [bottom, 0])].map(
    (scale) => {
      const count = Math.abs(scale.range()[1] - scale.range()[0]) / PIXELS_PER_TICK;
      return scale.ticks(count).map((value) => ({
        at: Math.round(scale(value)) + 0.5,
        text: scale.tickFormat(count)(value),
      }));
    },
  );
  return (
    <svg className={classes.rulers} width={size.width} height={size.height} aria-hidden>
      {across.map(({ at, text }) => (
        <g key={text}>
          <line x1={at} x2={at} y2={bottom} />
          <text x={at} y={bottom + 15} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
      {up.map(({ at, text }) => (
        <g key={text}>
          <line x1={left} x2={size.width} y1={at} y2={at} />
          <text x={left - 6} y={at + 4} textAnchor="end">
            {text}
          </text>
        </g>
      ))}
      <rect x={left + 0.5} y={0.5} width={size.width - left - 1} height={bottom} />
      <text x={(left + size.width) / 2} y={size.height - 5} textAnchor="middle">
        R (m)
      </text>
      <text transform={`translate(11 ${bottom / 2}) rotate(-90)`} textAnchor="middle">
        Z (m)
      </text>
    </svg>
  );
}
