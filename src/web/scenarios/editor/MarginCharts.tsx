import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Margins } from '../../../model/api/scenarios.ts';

import { linePath } from '../../charts/Grid.tsx';
import { shownNumber } from '../../charts/shownUnits.ts';
import classes from './editor.module.css';
import { type Cursor, TimeChart } from './TimeChart.tsx';

const HEIGHT = 96;

type Values = (number | null)[];

interface Course {
  title: string;
  time: number[];
  values: Values;
  /** The dashed line, and what the readout calls it. */
  beside?: { name: string; values: Values };
  /** What the readout says where the value is null. */
  missing?: string;
}

export const nearestIndex = (times: number[], time: number): number =>
  times.reduce(
    (best, other, k) => (Math.abs(other - time) < Math.abs(times[best] - time) ? k : best),
    0,
  );

function coursesOf({
  time,
  shape_error,
  shape_error_limit,
  strike_error,
  strike_error_limit,
  limits,
  flux,
  growth_rates,
}: Margins): Course[] {
  const strikes: Course = {
    title: 'Strike-point error (% of a)',
    time,
    values: strike_error.map((share) => share && 100 * share),
    beside: { name: 'limit', values: strike_error_limit.map((share) => 100 * share) },
  };
  return [
    {
      title: 'Shape error (% of a)',
      time,
      values: shape_error.map((share) => 100 * share),
      beside: { name: 'limit', values: shape_error_limit.map((share) => 100 * share) },
    },
    ...(strike_error.some((share) => share !== null) ? [strikes] : []),
    {
      title: 'Flux needed (Wb)',
      time,
      values: flux.swing,
      beside: { name: 'resistive', values: flux.resistive },
    },
    {
      title: 'Vertical growth rate (1/s)',
      time: growth_rates.map((one) => one.time),
      values: growth_rates.map(({ rate }) => rate),
      missing: 'no wall slows it',
    },
    ...limits.map((limit) => ({
      title: limit.name,
      time,
      values: limit.values,
      beside: { name: 'limit', values: limit.limits },
    })),
  ];
}

function readoutOf({ time, values, beside, missing = '' }: Course, at: number): string {
  const t = nearestIndex(time, at);
  const value = values[t] ?? null;
  const other = beside?.values[t] ?? null;
  if (value === null) return missing;
  return `${shownNumber(value, 3)}${other === null ? '' : `, ${beside!.name} ${shownNumber(other, 3)}`}`;
}

function MarginChart({ course, cursor }: { course: Course; cursor: Cursor }): ReactNode {
  const { title, time, values, beside } = course;
  const all = [0, ...values, ...(beside?.values ?? [])].filter((value) => value !== null);
  const pointsOf = (series: Values) => time.map((moment, t) => [moment, series[t]] as const);
  return (
    <TimeChart
      title={title}
      label={title}
      readout={readoutOf(course, cursor.time)}
      domain={[Math.min(...all), 1.05 * Math.max(...all) || 1]}
      height={HEIGHT}
      cursor={cursor}
      hasAxis
    >
      {(scales) => (
        <>
          {beside && (
            <path className={classes.beside} d={linePath(scales, pointsOf(beside.values))} />
          )}
          <path className={classes.line} d={linePath(scales, pointsOf(values))} />
          {course.missing &&
            time.map(
              (moment, t) =>
                values[t] === null && (
                  <circle
                    key={moment}
                    className={classes.alarm}
                    cx={scales.x(moment)}
                    cy={scales.y.range()[1]}
                    r={4}
                  />
                ),
            )}
        </>
      )}
    </TimeChart>
  );
}

export function MarginCharts({ margins, cursor }: { margins: Margins; cursor: Cursor }): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} verticalSpacing="sm">
      {coursesOf(margins).map((course) => (
        <MarginChart key={course.title} course={course} cursor={cursor} />
      ))}
    </SimpleGrid>
  );
}
