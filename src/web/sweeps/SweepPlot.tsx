import { useElementSize } from '@mantine/hooks';
import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import type { Sweep, SweepPoint } from '../../model/api/sweeps.ts';
import type { Interval } from '../../model/graphs/arrays.ts';
import { type Figure, FIGURES } from '../../model/sweep/figures.ts';
import { Grid, linePath, type Scale } from '../charts/Grid.tsx';
import { shownValue, toShown, withUnit } from '../charts/shownUnits.ts';

import { ColourBar, colourAt } from './ColourBar.tsx';
import classes from './sweeps.module.css';

const HEIGHT = 380;
const MARGIN = { left: 76, right: 16, top: 12, bottom: 44, colourBar: 92 };
const DOT_SIZE = 12;

export interface PlotChoice {
  figure: Figure;
  /** The places, among the sweep's parameters, of those along the axes. With two, the plot is a map. */
  across: number;
  up?: number;
}

function spanOf(values: number[]): Interval {
  const [min, max] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  // Figures that differ only by rounding would otherwise fill the axis, and look like a trend.
  const least = 1e-3 * Math.max(Math.abs(min), Math.abs(max)) || 1;
  const room = Math.max(0, least - (max - min)) / 2;
  return [min - room, max + room];
}

/** The smallest gap between two different values. */
function pitchOf(values: number[]): number {
  const sorted = [...new Set(values)].sort((one, other) => one - other);
  return Math.min(...sorted.slice(1).map((value, k) => value - sorted[k]), Infinity);
}

/** An axis with room for half a cell beyond its values. On a grid, a cell reaches to its nearest neighbour. */
function axisFor(
  values: number[],
  range: Interval,
  isGrid: boolean,
): { scale: Scale; cell: number } {
  const [min, max] = spanOf(values);
  const pitch = isGrid ? Math.min(pitchOf(values), max - min) : 0;
  const room = Math.max(pitch / 2, 0.04 * (max - min));
  const scale = scaleLinear([min - room, max + room], range);
  return { scale, cell: Math.max(Math.abs(scale(pitch) - scale(0)) - 1, isGrid ? 2 : DOT_SIZE) };
}

interface Props {
  sweep: Sweep;
  choice: PlotChoice;
  chosen?: number;
  onChoose: (number: number) => void;
}

/** A run that failed is a cross. Without a figure, it lies on the lower edge of a plot against one parameter. */
export function SweepPlot({
  sweep: { parameters, points },
  choice: { figure, across, up },
  chosen,
  onChoose,
}: Props): ReactNode {
  const { ref, width } = useElementSize();

  const measure = FIGURES[figure];
  const isMap = up !== undefined;
  const valueOf = ({ values }: SweepPoint, k: number): number => toShown(parameters[k], values[k]);
  const figureOf = ({ figures }: SweepPoint): number | null =>
    typeof figures?.[figure] === 'number' ? toShown(measure, figures[figure]) : null;
  const figures = points.flatMap((point) => figureOf(point) ?? []);
  const [xs, ys] = [across, up ?? across].map((k) => points.map((point) => valueOf(point, k)));
  // Runs that differ only in a third parameter would hide each other as cells.
  const isGrid = isMap && new Set(xs).size * new Set(ys).size === points.length;
  // Colour shows the figure in a map, and otherwise a parameter that has no axis.
  const other = parameters.findIndex((_, k) => k !== across);
  const hueOf = (point: SweepPoint): number | null =>
    isMap ? figureOf(point) : other < 0 ? null : valueOf(point, other);
  const hues = points.flatMap((point) => hueOf(point) ?? []);
  const right = width - MARGIN.right - (other < 0 ? 0 : MARGIN.colourBar);
  const horizontal = axisFor(xs, [MARGIN.left, right], isGrid);
  const vertical = axisFor(isMap ? ys : figures, [HEIGHT - MARGIN.bottom, MARGIN.top], isGrid);
  const scales = { x: horizontal.scale, y: vertical.scale };
  const shade = scaleLinear(spanOf(hues), [0, 1]);

  function fillOf(point: SweepPoint): string {
    const hue = hueOf(point);
    if (figureOf(point) === null) return 'transparent';
    return hue === null ? 'var(--mantine-color-plasma-text)' : colourAt(shade(hue));
  }

  /** A line joins the runs in which all other parameters are the same. */
  function lines(): string {
    const families = new Map<string, [number, number | null][]>();
    for (const point of points.toSorted(
      (one, other) => one.values[across] - other.values[across],
    )) {
      const key = point.values.toSpliced(across, 1).join();
      if (!families.has(key)) families.set(key, []);
      families.get(key)!.push([valueOf(point, across), figureOf(point)]);
    }
    return [...families.values()].map((family) => linePath(scales, family)).join('');
  }

  function mark(point: SweepPoint): ReactNode {
    const value = figureOf(point);
    const hasFailed = point.status === 'failed';
    if (value === null && !hasFailed) return null;
    const height = isMap ? valueOf(point, up) : (value ?? scales.y.domain()[0]);
    const [wide, tall] = isMap ? [horizontal.cell, vertical.cell] : [9, 9];
    const about = [
      `Run ${point.number}`,
      ...parameters.map(
        (parameter, k) => `${parameter.label} ${shownValue(parameter, point.values[k])}`,
      ),
      ...(value === null
        ? []
        : [`${measure.label} ${shownValue(measure, point.figures![figure]!)}`]),
      ...(point.reason ? [point.reason] : []),
    ];
    return (
      <g
        key={point.number}
        className={classes.mark}
        data-chosen={point.number === chosen || undefined}
        transform={`translate(${scales.x(valueOf(point, across))} ${scales.y(height)})`}
        onClick={() => onChoose(point.number)}
      >
        <title>{about.join('\n')}</title>
        <rect
          x={-wide / 2}
          y={-tall / 2}
          width={wide}
          height={tall}
          rx={isGrid ? 0 : wide}
          fill={fillOf(point)}
        />
        {hasFailed && (
          <>
            <circle r={7} fill="var(--mantine-color-body)" />
            <path className={classes.cross} d="M-4-4L4 4M-4 4L4-4" />
          </>
        )}
      </g>
    );
  }

  const upLabel = withUnit(isMap ? parameters[up] : measure);
  return (
    <div ref={ref}>
      <svg
        width="100%"
        height={HEIGHT}
        display="block"
        role="img"
        aria-label={`${measure.label} against ${[across, up].flatMap((k) => (k === undefined ? [] : parameters[k].label)).join(' and ')}`}
      >
        {width > 0 && (
          <>
            <Grid scales={scales} xLabel={withUnit(parameters[across])} />
            <text
              className={classes.label}
              transform={`translate(14 ${(HEIGHT - MARGIN.bottom) / 2}) rotate(-90)`}
              textAnchor="middle"
            >
              {upLabel}
            </text>
            {!isMap && <path className={classes.line} d={lines()} />}
            {points.map(mark)}
            {hues.length > 0 && (
              <ColourBar
                x={right + 16}
                top={MARGIN.top}
                bottom={HEIGHT - MARGIN.bottom}
                span={spanOf(hues)}
                label={withUnit(isMap ? measure : parameters[other])}
              />
            )}
          </>
        )}
      </svg>
    </div>
  );
}
