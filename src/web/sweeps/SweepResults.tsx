import { Group, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import type { Sweep, SweepPoint } from '../../model/api/sweeps.ts';
import { FIGURE_NAMES, FIGURES } from '../../model/sweep/figures.ts';
import { shownNumber, shownValue } from '../charts/shownUnits.ts';
import { Section } from '../scenarios/Section.tsx';
import { GraphsLink } from './GraphsLink.tsx';
import { PointBadge, RunTable } from './RunTable.tsx';
import { type PlotChoice, SweepPlot } from './SweepPlot.tsx';

const NO_MAP = 'none';

/** The plot's choices are in the address, so that Back from a run's graphs finds them again. */
function choiceIn(query: URLSearchParams, { parameters }: Sweep): PlotChoice {
  const placeOf = (key: string): number =>
    parameters.findIndex(({ name }) => name === query.get(key));
  const across = Math.max(0, placeOf('x'));
  const other = parameters.findIndex((_, k) => k !== across);
  const up =
    query.get('y') === NO_MAP ? -1 : [across, -1].includes(placeOf('y')) ? other : placeOf('y');
  return {
    figure: FIGURE_NAMES.find((name) => name === query.get('figure')) ?? FIGURE_NAMES[0],
    across,
    up: up < 0 ? undefined : up,
  };
}

function PointDetails({ sweep, point }: { sweep: Sweep; point: SweepPoint }): ReactNode {
  return (
    <Paper withBorder p="sm" mt="sm" role="status" aria-label="Chosen run">
      <Group gap="sm">
        <Text size="sm" fw={600}>
          Run {point.number}
        </Text>
        <Text size="sm">
          {sweep.parameters
            .map((parameter, k) => `${parameter.label} ${shownValue(parameter, point.values[k])}`)
            .join(', ')}
        </Text>
        <PointBadge point={point} />
        <GraphsLink sweepId={sweep.id} point={point} />
      </Group>
      {point.reason && (
        <Text size="sm" mt="xs" c="var(--mantine-color-error)">
          {point.reason}
        </Text>
      )}
      {point.warnings.map((warning) => (
        <Text key={warning} size="xs" mt="xs" c="dimmed">
          {warning}
        </Text>
      ))}
    </Paper>
  );
}

export function SweepResults({ sweep }: { sweep: Sweep }): ReactNode {
  const [query, setQuery] = useSearchParams();
  const set = (key: string, value: string | number): void =>
    setQuery({ ...Object.fromEntries(query), [key]: String(value) }, { replace: true });
  const choice = choiceIn(query, sweep);
  const point = sweep.points.find(({ number }) => String(number) === query.get('run'));
  const picking = {
    sweep,
    chosen: point?.number,
    onChoose: (number: number) => set('run', number),
  };
  const parameters = sweep.parameters.map(({ name, label }) => ({ value: name, label }));
  const select = (
    key: string,
    label: string,
    value: string,
    data: { value: string; label: string }[],
  ): ReactNode => (
    <NativeSelect
      size="xs"
      aria-label={label}
      {...{ value, data }}
      onChange={({ currentTarget }) => set(key, currentTarget.value)}
    />
  );
  const choices = (
    <Group gap="xs">
      {select(
        'figure',
        'Figure',
        choice.figure,
        FIGURE_NAMES.map((name) => ({ value: name, label: FIGURES[name].label })),
      )}
      {parameters.length > 1 && (
        <>
          <Text size="xs">against</Text>
          {select('x', 'Horizontal axis', parameters[choice.across].value, parameters)}
          <Text size="xs">and</Text>
          {select(
            'y',
            'Vertical axis',
            choice.up === undefined ? NO_MAP : parameters[choice.up].value,
            [...parameters.toSpliced(choice.across, 1), { value: NO_MAP, label: 'nothing else' }],
          )}
        </>
      )}
    </Group>
  );
  const when =
    sweep.time === null ? "At each run's last step." : `At ${shownNumber(sweep.time)} s.`;
  return (
    <Stack gap="md">
      <Section
        title="Figures"
        hint={sweep.counts.failed > 0 ? `${when} A cross is a run that failed.` : when}
        actions={choices}
      >
        <SweepPlot {...picking} choice={choice} />
        {point && <PointDetails sweep={sweep} point={point} />}
      </Section>
      <Section title="Runs">
        <RunTable {...picking} />
      </Section>
    </Stack>
  );
}
