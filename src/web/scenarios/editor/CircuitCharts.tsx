import { SimpleGrid, Text } from '@mantine/core';
import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import type { Margins } from '../../../model/api/scenarios.ts';
import { peakIndex } from '../../../twins/scenarios/extremes.ts';
import { linePath } from '../../charts/Grid.tsx';
import { shownNumber } from '../../charts/shownUnits.ts';
import classes from './editor.module.css';
import { nearestIndex } from './MarginCharts.tsx';
import type { Cursor } from './TimeChart.tsx';

const SIZE = { width: 200, height: 52 };
/** A circuit is marked above this share of its current rating, since the plan may use little more. */
const NEAR_RATING = 0.95;

const peakOf = (values: number[]): number => Math.abs(values[peakIndex(values)]);
const shareOf = (values: number[], rating: number | null): string =>
  rating ? `${Math.round((100 * peakOf(values)) / rating)} %` : 'unrated';

interface Props {
  circuit: Margins['circuits'][number];
  time: number[];
  cursor: Cursor;
}

function CircuitChart({ circuit, time, cursor }: Props): ReactNode {
  const { name, currents, voltages, max_current, max_voltage } = circuit;
  const x = scaleLinear([0, cursor.duration], [0, SIZE.width]);
  const path = (values: number[], rating: number | null): string => {
    const reach = Math.max(rating ?? 0, peakOf(values)) || 1;
    const y = scaleLinear([-reach, reach], [SIZE.height - 1, 1]);
    return linePath(
      { x, y },
      time.map((moment, t) => [moment, values[t]]),
    );
  };
  const t = nearestIndex(time, cursor.time);
  const isNearRating = max_current !== null && peakOf(currents) > NEAR_RATING * max_current;
  return (
    <div className={classes.circuit} role="group" aria-label={name}>
      <div className={classes.chartHead}>
        <Text inherit truncate>
          {name}
        </Text>
        <span className={classes.readout}>
          {shownNumber(currents[t] / 1e3, 3)} kA, {shownNumber(voltages[t], 3)} V
        </span>
      </div>
      <svg
        viewBox={`0 0 ${SIZE.width} ${SIZE.height}`}
        width="100%"
        height={SIZE.height}
        preserveAspectRatio="none"
        aria-hidden
      >
        <line className={classes.zero} x2={SIZE.width} y1={SIZE.height / 2} y2={SIZE.height / 2} />
        <line className={classes.cursor} x1={x(cursor.time)} x2={x(cursor.time)} y2={SIZE.height} />
        <path className={classes.beside} d={path(voltages, max_voltage)} />
        <path className={classes.line} d={path(currents, max_current)} />
      </svg>
      <Text
        size="xs"
        c={isNearRating ? 'var(--mantine-color-orange-text)' : 'dimmed'}
        fw={isNearRating ? 600 : undefined}
      >
        Peak current {shareOf(currents, max_current)}, voltage {shareOf(voltages, max_voltage)}
      </Text>
    </div>
  );
}

/** Each frame reaches from minus to plus the circuit's ratings. */
export function CircuitCharts({
  margins,
  cursor,
}: {
  margins: Margins;
  cursor: Cursor;
}): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, sm: 3, md: 4, lg: 5 }}>
      {margins.circuits.map((circuit, k) => (
        <CircuitChart key={k} circuit={circuit} time={margins.time} cursor={cursor} />
      ))}
    </SimpleGrid>
  );
}
