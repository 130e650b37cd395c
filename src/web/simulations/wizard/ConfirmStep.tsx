import { Badge, Stack } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { MAX_RUN_NAME_LENGTH, NO_PRESET, type Suite } from '../../../model/api/simulations.ts';
import { Facts } from '../../components/Facts.tsx';
import { TextField } from '../../components/fields/TextField.tsx';
import { cellText } from '../input/cellText.ts';
import { stepsOf, type Draft } from '../input/draft.ts';
import { placeIssues } from '../input/issuePlaces.ts';
import { checkInput } from '../input/validation.ts';
import { Notices } from '../Notices.tsx';
import { BLOCKS, columnsOf } from '../steps/blocks.ts';
import { StepPlot } from '../steps/StepPlot.tsx';
import type { ChangeProgress, Progress } from './progress.ts';

const PLOT_TITLES = ['Signals', 'Heating', 'Overwrite externally'];

export function ConfirmStep({
  suite,
  draft,
  circuits,
  progress,
  change,
}: {
  suite: Suite;
  draft: Draft;
  circuits: string[];
  progress: Progress;
  change: ChangeProgress;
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
      <TextField
        label="Name"
        description="It names the run and its output file. Without one, the run gets the next number."
        placeholder="Optional"
        maxLength={MAX_RUN_NAME_LENGTH}
        value={progress.name ?? ''}
        onChange={(name) => change({ name })}
      />
      <Facts
        facts={{
          Twin: suite.digital_twin.name,
          'Simulation Type': suite.simulation_type.name,
          Simulator: suite.simulator.name,
          ...(progress.presetId === NO_PRESET
            ? { 'Input from': progress.inputFile }
            : { 'Based on preset': suite.preset.name }),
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
        lines={placeIssues(issues, draft, circuits).map(({ text }) => text)}
      />
      <Notices title="Warnings" color="orange" lines={warnings} />
      {plots.map((plot) => (
        <StepPlot key={plot.title} {...plot} draft={draft} steps={steps} />
      ))}
    </Stack>
  );
}
