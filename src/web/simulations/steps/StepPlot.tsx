import { Group, Stack, Switch, Text, Title } from '@mantine/core';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import type { Series, TraceArrays } from '../../../model/graphs/arrays.ts';
import { findTemplate } from '../../../model/graphs/catalogue.ts';
import { PlotPreview } from '../../plots/PlotPreview.tsx';
import type { Draft, DraftStep } from '../input/draft.ts';
import { isVoltageDriven, type Block, type Column } from './blocks.ts';
import { cellValue } from './stepEdits.ts';

const PLOT_HEIGHT = 240;
const MAX_PROFILES = 12;

interface Props {
  title?: string;
  block: Block;
  draft: Draft;
  steps: DraftStep[];
  columns: Column[];
}

const seriesFrom = (name: string, x: number[], y: number[]): Series[] =>
  y.length > 0 ? [{ name, x: Float64Array.from(x), y: Float64Array.from(y) }] : [];

/**
 * The trace of a column. It passes through the steps that give a value, and is held to the last
 * step of the run.
 */
function traceOf(steps: DraftStep[], column: Column, lastStep: number): Series[] {
  const given = steps.filter(
    (step) => typeof cellValue(step, column) === 'number' && typeof step.step === 'number',
  );
  const x = given.map(({ step }) => step as number);
  const y = given.map((step) => cellValue(step, column) as number);
  if (x.at(-1)! < lastStep) {
    x[x.length] = lastStep;
    y[y.length] = y.at(-1)!;
  }
  const name =
    column.index === undefined
      ? `${column.label} (${column.unit})`
      : column.field === 'signals'
        ? column.label
        : column.field.toUpperCase();
  return seriesFrom(name, x, y);
}

function profilesOf(steps: DraftStep[], [coordinates, ...profiles]: Column[]): Series[] {
  const series: Series[] = [];
  let rho: unknown;
  for (const step of steps) {
    rho = step[coordinates.field] ?? rho;
    for (const { field } of profiles) {
      const y = Array.isArray(step[field]) ? step[field].map(Number) : [];
      const x =
        Array.isArray(rho) && rho.length === y.length
          ? rho.map(Number)
          : y.map((_, i) => i / Math.max(1, y.length - 1));
      series.push(...seriesFrom(`${field}, step ${Number(step.step)}`, x, y));
    }
    if (series.length >= MAX_PROFILES) break;
  }
  return series;
}

function verticalAxis({ name }: Block, draft: Draft): [label: string, unit: string] {
  if (name === 'signals')
    return isVoltageDriven(draft) ? ['Voltage', 'V'] : ['Current × turns', 'A'];
  return name === 'heating' ? ['Power (MW)', ''] : ['Value', ''];
}

export function StepPlot({ title, block, draft, steps: typedSteps, columns }: Props): ReactNode {
  const [logX, setLogX] = useState(false);
  const steps = useDeferredValue(typedSteps);
  const isProfile = block.name === 'external_profiles';
  const [label, unit] = verticalAxis(block, draft);
  const lastStep = Number(draft.steps_num) - 1;

  const graph = useMemo(
    () => ({
      ...findTemplate('IP')!,
      name: block.title,
      x_label: isProfile ? 'ρ' : 'Step (-)',
      y_label: label,
    }),
    [block, isProfile, label],
  );
  const arrays = useMemo((): TraceArrays => {
    const drawn = block.name === 'heating' ? columns.filter(({ index }) => index === 0) : columns;
    const series = isProfile
      ? profilesOf(steps, columns)
      : drawn.flatMap((column) => traceOf(steps, column, lastStep));
    return {
      kind: 'traces',
      axes: { x: { unit: '', assumed: false }, y: { unit, assumed: false } },
      timeRange: [0, Math.max(1, ...series.map(({ x }) => x.at(-1)!))],
      decimated: false,
      series,
    };
  }, [block, steps, columns, isProfile, unit, lastStep]);
  const isEmpty = arrays.series.length === 0;

  return (
    <Stack gap="xs" role="group" aria-label={`${title ?? block.title} plot`}>
      <Group justify={title ? 'space-between' : 'flex-end'}>
        {title && (
          <Title order={2} size="h5">
            {title}
          </Title>
        )}
        {!isProfile && (
          <Switch
            size="xs"
            label="Log scale on X axis"
            disabled={isEmpty}
            checked={logX}
            onChange={() => setLogX(!logX)}
          />
        )}
      </Group>
      {isEmpty ? (
        <Text size="sm" c="dimmed">
          No step gives these values.
        </Text>
      ) : (
        <PlotPreview graph={graph} arrays={arrays} height={PLOT_HEIGHT} logX={logX} />
      )}
    </Stack>
  );
}
