import { ActionIcon, Button, Group, Loader, Text, Tooltip } from '@mantine/core';
import { IconInfoCircle, IconX } from '@tabler/icons-react';
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { formatUnit } from '../../../plot/axis/quantity.ts';
import type { CursorReading, Heading, StatisticsReading } from '../../../plot/readOff/readings.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { IconButton } from '../../components/IconButton.tsx';
import { plotWorker } from '../../plots/worker.ts';
import type { SpecReader } from '../view/useCardSpec.ts';
import { amount } from './amounts.ts';
import { CURSOR_NAMES, moveCursor, useCursors } from './cursorPlaces.ts';
import classes from './readOff.module.css';
import { setReadOff } from './ReadOff.tsx';
import { CursorTable, StatisticsTable } from './Tables.tsx';
import { useReading, type Outcome, type Question } from './useReading.ts';

const METHOD =
  'The numbers come from every sample in view along the horizontal axis, without the gaps. Each sample is weighted by the interval that it covers (trapezoidal rule), and the slope is a least-squares fit. A cursor interpolates linearly between samples.';
const OF_DIFFERENCE =
  "The card's own RMS difference integrates the line between the samples, and so differs for coarse or noisy data.";

const STATISTICS: Question<StatisticsReading> = {
  narrow: (spec) => ({ ...spec, y: undefined, cursors: undefined }),
  ask: (spec) => plotWorker().statistics(spec),
};
const CURSOR_VALUES: Question<CursorReading> = {
  narrow: (spec) => spec.cursors && { ...spec, y: undefined },
  ask: (spec) => plotWorker().cursorValues(spec),
};

function CursorFields({ cardId, heading }: { cardId: string; heading?: Heading }): ReactNode {
  const cursors = useCursors(cardId);
  if (!cursors) return null;
  const unit = heading?.xUnit ?? '';
  const distance = cursors[1] - cursors[0];
  return (
    <>
      {cursors.map((place, index) => (
        <NumberField
          key={CURSOR_NAMES[index]}
          size="xs"
          flex="1 1 90px"
          maw={128}
          aria-label={`Place of cursor ${CURSOR_NAMES[index]}`}
          leftSection={<b>{CURSOR_NAMES[index]}</b>}
          leftSectionPointerEvents="none"
          unit={unit === 'mixed units' ? undefined : formatUnit(unit) || undefined}
          value={place}
          onChange={(typed) => moveCursor(cardId, index, typed)}
        />
      ))}
      {heading && (
        <div className={classes.distances}>
          <span>
            Δ{heading.xLabel} = <b>{amount(distance, unit)}</b>
          </span>
          {heading.xLabel === 't' && unit === 's' && (
            <span>
              1/Δt = <b>{amount(1 / Math.abs(distance), 'Hz')}</b>
            </span>
          )}
        </div>
      )}
    </>
  );
}

function Numbers<Result>({
  outcome: { result, error, isStale },
  onRetry,
  children,
}: {
  outcome: Outcome<Result>;
  onRetry: () => void;
  children: (result: Result) => ReactNode;
}): ReactNode {
  return (
    <div className={classes.numbers} data-stale={isStale || undefined}>
      {result && children(result)}
      {error && (
        <Group role="alert" gap="sm" py={4} wrap="nowrap" justify="space-between">
          <Text size="xs" c="var(--mantine-color-error)">
            {error}
          </Text>
          <Button size="compact-xs" variant="default" flex="none" onClick={onRetry}>
            Try again
          </Button>
        </Group>
      )}
      {!result && !error && (
        <Text size="xs" c="dimmed" py={4}>
          Reading the samples…
        </Text>
      )}
    </div>
  );
}

export default function Panel({ spec }: { spec: SpecReader }): ReactNode {
  const { id, name } = spec().graph;
  const [attempt, setAttempt] = useState(0);
  const statistics = useReading(spec, STATISTICS, attempt);
  const values = useReading(spec, CURSOR_VALUES, attempt);
  const hasCursors = useCursors(id) !== undefined;
  const heading = (values.result ?? statistics.result)?.heading;
  const isBusy = statistics.isStale || (hasCursors && values.isStale);
  const tablesRef = useRef<HTMLDivElement>(null);
  // Numbers wrap differently in each frame. During play the tables only grow, so the page stands still.
  useLayoutEffect(() => {
    const tables = tablesRef.current!;
    tables.style.minHeight = spec().playing ? `${tables.offsetHeight}px` : '';
  });
  function retry(): void {
    void plotWorker().retryFailures();
    setAttempt(attempt + 1);
  }
  return (
    <div
      role="group"
      aria-label={`Numbers of ${name}`}
      className={classes.panel}
      data-read-off={isBusy ? 'reading' : 'done'}
    >
      <div className={classes.bar}>
        <div className={classes.fields}>
          <CursorFields cardId={id} heading={heading} />
        </div>
        <Loader size={14} className={classes.loader} />
        <Tooltip label={heading?.isDifference ? `${METHOD} ${OF_DIFFERENCE}` : METHOD}>
          <ActionIcon variant="subtle" color="gray" aria-label="How the numbers are computed">
            <IconInfoCircle size={17} stroke={1.75} />
          </ActionIcon>
        </Tooltip>
        <IconButton label="Close the numbers" icon={IconX} onClick={() => setReadOff(id, false)} />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keys scroll it. */}
      <div ref={tablesRef} className={classes.tables} tabIndex={0}>
        {hasCursors && (
          <Numbers outcome={values} onRetry={retry}>
            {(reading) => <CursorTable reading={reading} />}
          </Numbers>
        )}
        <Numbers outcome={statistics} onRetry={retry}>
          {(reading) => <StatisticsTable reading={reading} />}
        </Numbers>
      </div>
      {heading?.hasAssumedUnit && (
        <Text size="xs" c="dimmed" px="sm" pb={6}>
          A unit is assumed, since the file does not state it.
        </Text>
      )}
    </div>
  );
}
