import type { ReactNode } from 'react';
import { formatUnit } from '../../../plot/axis/quantity.ts';
import { pixelMapper } from '../../../plot/axis/scale.ts';
import { ticksOf } from '../../../plot/axis/ticks.ts';
import type { Size } from '../../../plot/figure/figure.ts';
import type { Axis } from '../../../plot/scene.ts';
import { flatten } from '../../../plot/text/richText.ts';
import classes from './layered.module.css';

export const RULER_ROOM = { left: 58, bottom: 40 };
const PIXELS_PER_TICK = 90;

function ruler(axis: Axis, pixels: [number, number]) {
  const { ticks, title } = ticksOf(axis, Math.abs(pixels[1] - pixels[0]) / PIXELS_PER_TICK);
  const toPixel = pixelMapper({ range: axis.range, log: false, pixels });
  return {
    title: formatUnit(flatten(title)),
    ticks: ticks.map(({ value, label }) => ({
      at: Math.round(toPixel(value)) + 0.5,
      text: flatten(label),
    })),
  };
}

/** Draws the axes and the grid behind a map. */
export function Rulers({ size, x, y }: { size: Size; x: Axis; y: Axis }): ReactNode {
  const { left } = RULER_ROOM;
  const bottom = size.height - RULER_ROOM.bottom;
  const across = ruler(x, [left, size.width]);
  const up = ruler(y, [bottom, 0]);
  return (
    <svg className={classes.rulers} width={size.width} height={size.height} aria-hidden>
      {across.ticks.map(({ at, text }) => (
        <g key={text}>
          <line x1={at} x2={at} y2={bottom} />
          <text x={at} y={bottom + 15} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
      {up.ticks.map(({ at, text }) => (
        <g key={text}>
          <line x1={left} x2={size.width} y1={at} y2={at} />
          <text x={left - 6} y={at + 4} textAnchor="end">
            {text}
          </text>
        </g>
      ))}
      <rect x={left + 0.5} y={0.5} width={size.width - left - 1} height={bottom} />
      <text x={(left + size.width) / 2} y={size.height - 5} textAnchor="middle">
        {across.title}
      </text>
      <text transform={`translate(11 ${bottom / 2}) rotate(-90)`} textAnchor="middle">
        {up.title}
      </text>
    </svg>
  );
}
