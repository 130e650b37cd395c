import { Badge, Stack } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import type { Suite } from '../../../model/api/simulations.ts';
import { Facts } from '../../components/Facts.tsx';
import { cellText } from '../input/cellText.ts';
import { stepsOf, type Draft } from '../input/draft.ts';
import { checkInput } from '../input/validation.ts';
import { Notices } from '../Notices.tsx';
import { BLOCKS, columnsOf } from '../steps/blocks.ts';
import { StepPlot } from '../steps/StepPlot.tsx';

const PLOT_TITLES = ['Signals', 'Heating', 'Overwrite externally'];

export function ConfirmStep({
  suite,
  draft,
  circuits,
}: {
  suite: Suite;
  draft: Draft;
  circuits: string[];
}): ReactNode {
  const { issues, warnings } = useMemo(() => checkInput(draft, circuits.length), [draft, circuits]);
  const steps = useMemo(() => stepsOf(draft) ?? [], [draft]);
  const plots = useMemo(
    () =>
      PLOT_TITLES.map((title, i) => ({
        title,
        block: BLOCKS[i],
        columns: columnsOf(BLOCKS[i], draft, circuits),
      })),
    [draft, circuits],
  );
  const lastDefined = steps.at(-1)?.step;
  const differs = lastDefined !== undefined && lastDefined !== Number(draft.steps_num) - 1;

  return (
    <Stack gap="lg">
      <Facts
        facts={{
          Twin: suite.digital_twin.name,
          'Simulation Type': suite.simulation_type.name,
          Simulator: suite.simulator.name,
          'Based on preset': suite.preset.name,
          'Simulation steps': `${cellText(draft.steps_num) || 'Not set'}${differs ? ` (max defined step: ${cellText(lastDefined)})` : ''}`,
          'Input JSON': (
            <Badge color={issues.length > 0 ? 'red' : 'teal'}>
              {issues.length > 0 ? 'Invalid' : 'Valid'}
            </Badge>
          ),
        }}
      />
      <Notices
        title="Issues"
        color="red"
        lines={issues.map(({ path, message }) => `${path || 'input'} - ${message}`)}
      />
      <Notices title="Warnings" color="orange" lines={warnings} />
      {plots.map((plot) => (
        <StepPlot key={plot.title} {...plot} draft={draft} steps={steps} />
      ))}
    </Stack>
  );
}
