import { Box, Button, Paper, Stepper } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useCallback, useMemo, useRef, useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Suite } from '../../../model/api/simulations.ts';
import { ApiError } from '../../api/client.ts';
import { notifyError } from '../../api/notifications.ts';
import {
  createSimulation,
  followNewRun,
  getDefaultInput,
  suiteFields,
  twinQuery,
} from '../../api/simulations.ts';
import { ErrorAlert } from '../../components/ErrorAlert.tsx';
import { Loading } from '../../components/Loading.tsx';
import { PageHeader } from '../../components/PageHeader.tsx';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { draftFrom, type Draft } from '../input/draft.ts';
import classes from '../simulations.module.css';
import { ConfirmStep } from './ConfirmStep.tsx';
import { InputStep } from './InputStep.tsx';
import { availableSuites, settled, type Selection } from './selection.ts';
import { SelectStep } from './SelectStep.tsx';

export interface Progress {
  stage: number;
  selection: Selection;
  presetId?: string;
  parentId?: string;
  draft?: Draft;
}

const STAGES = [
  { label: 'Select Simulation', description: 'Config', width: 700 },
  { label: 'Enter Parameters', description: 'Input', width: 2000 },
  { label: 'Confirm', description: 'Start', width: 700 },
];
const [SELECT, INPUT, CONFIRM] = STAGES.keys();
const MOST_ERRORS_SHOWN = 10;

function notifyRefusal(error: Error): void {
  const lines =
    error instanceof ApiError
      ? error.errors.map(({ attr, detail }) => (attr ? `${attr}: ${detail}` : detail))
      : [];
  notifyError(lines.slice(0, MOST_ERRORS_SHOWN).join('\n') || error, 'Error starting simulation');
}

export function Wizard({ suites, start }: { suites: Suite[]; start: Progress }): ReactNode {
  const workspaceId = useWorkspace().id;
  const [, navigate] = useLocation();
  const [progress, setProgress] = useState(start);
  const { stage, selection, presetId, parentId, draft } = progress;
  const update = (change: Partial<Progress>): void =>
    setProgress((before) => ({ ...before, ...change }));
  const changeDraft = useCallback(
    (change: (draft: Draft) => Draft) =>
      setProgress((before) => ({ ...before, draft: change(before.draft ?? {}) })),
    [],
  );
  const sync = useRef<() => boolean>(null);

  const presets = availableSuites(suites, selection);
  const suite = presets.find(({ preset }) => preset.id === presetId) ?? presets.at(0);
  const twin = useQuery({
    ...twinQuery(workspaceId, selection.digital_twin ?? ''),
    enabled: selection.digital_twin !== undefined,
  });
  const circuits = useMemo(() => twin.data?.machine.circuits.map(({ name }) => name), [twin.data]);

  const preset = useMutation({
    mutationFn: async (chosen: Suite) => draftFrom(await getDefaultInput(workspaceId, chosen)),
    meta: { showsError: () => true },
    onSuccess: (loaded, chosen) =>
      setProgress((before) =>
        before.selection === selection
          ? { ...before, stage: INPUT, draft: loaded, presetId: chosen.preset.id }
          : before,
      ),
    onError: () =>
      notifyError(
        'Something went wrong while loading the preset. Please try again.',
        'Error loading preset',
      ),
  });
  const run = useMutation({
    async mutationFn() {
      if (!suite || !draft)
        throw new Error('Please select simulation suite and enter valid parameters');
      const body = { ...suiteFields(suite), input: draft, parent_id: parentId };
      void followNewRun(workspaceId, await createSimulation({ workspace_id: workspaceId, body }));
    },
    meta: { showsError: () => true },
    onError: notifyRefusal,
  });

  function go(to: number): void {
    if (sync.current?.() === false) return;
    if (!draft) return preset.mutate(suite!);
    update({ stage: to });
    scrollTo(0, 0);
  }

  function content(): ReactNode {
    if (stage === SELECT) {
      const choose = (wanted: Selection): void =>
        setProgress({ stage, selection: settled(suites, wanted) });
      return (
        <SelectStep
          suites={suites}
          selection={selection}
          twin={twin.data}
          isRerun={Boolean(parentId)}
          onChange={choose}
        />
      );
    }
    if (!circuits) return twin.error ? <ErrorAlert error={twin.error} /> : <Loading height={300} />;
    if (stage === CONFIRM) return <ConfirmStep suite={suite!} draft={draft!} circuits={circuits} />;
    return (
      <InputStep
        {...{ presets, circuits }}
        draft={draft!}
        isRerun={Boolean(parentId)}
        isLoading={preset.isPending}
        syncer={sync}
        onChange={changeDraft}
        onPreset={(chosen, onSuccess) => preset.mutate(chosen, { onSuccess })}
      />
    );
  }

  return (
    <Box maw={STAGES[stage].width} mx="auto">
      <PageHeader title={parentId ? 'Re-run Simulation' : 'New Simulation'} />
      <Paper withBorder>
        <Box p={{ base: 'md', sm: 'lg' }}>
          <Stepper
            active={stage}
            size="sm"
            iconSize={32}
            mb="lg"
            maw={650}
            mx="auto"
            wrap={false}
            classNames={{ stepBody: classes.stage }}
          >
            {STAGES.map(({ label, description }, index) => (
              <Stepper.Step
                key={label}
                label={label}
                description={description}
                aria-current={index === stage ? 'step' : undefined}
              />
            ))}
          </Stepper>
          {content()}
        </Box>
        <div className={classes.footer}>
          <Button variant="subtle" color="gray" mr="auto" onClick={() => navigate('/simulations')}>
            {parentId ? 'Cancel Re-run' : 'Cancel Simulation'}
          </Button>
          <Button
            variant="default"
            disabled={stage === SELECT || run.isPending}
            onClick={() => go(stage - 1)}
          >
            Back
          </Button>
          {stage === CONFIRM ? (
            <Button
              disabled={!draft}
              loading={run.isPending}
              onClick={() => run.mutate(undefined, { onSuccess: () => navigate('/simulations') })}
            >
              Start
            </Button>
          ) : (
            <Button
              disabled={!suite}
              loading={stage === SELECT && preset.isPending}
              onClick={() => go(stage + 1)}
            >
              Next
            </Button>
          )}
        </div>
      </Paper>
    </Box>
  );
}
