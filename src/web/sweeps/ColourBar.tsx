import { scaleLinear } from 'd3-scale';
import { useId, type ReactNode } from 'react';
import type { Interval } from '../../model/graphs/arrays.ts';
import { scaleColour } from '../../plot/colours.ts';
import { shownNumber } from '../charts/shownUnits.ts';
import classes from './sweeps.module.css';

const STOPS = [0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1];

/** This scale has no red, which marks the runs that failed. */
export const colourAt = (fraction: number): string => scaleColour('viridis', fraction);

interface Props {
  x: number;
  top: number;
  bottom: number;
  span: Interval;
  label: string;
}

export function ColourBar({ x, top, bottom, span, label }: Props): ReactNode {
  const gradient = useId();
  const y = scaleLinear(span, [bottom, top]);
  return (
    <g transform={`translate(${x})`} className={classes.label}>
      <linearGradient id={gradient} x1={0} x2={0} y1={1} y2={0}>
        {STOPS.map((offset) => (
          <stop key={offset} offset={offset} stopColor={colourAt(offset)} />
        ))}
      </linearGradient>
      <rect y={top} width={12} height={bottom - top} fill={`url(#${gradient})`} />
      {y.ticks(5).map((value) => (
        <text key={value} x={17} y={y(value)} dy="0.35em">
          {shownNumber(value, 10)}
        </text>
      ))}
      <text transform={`translate(76 ${(top + bottom) / 2}) rotate(-90)`} textAnchor="middle">
        {label}
      </text>
    </g>
  );
}
