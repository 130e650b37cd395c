import { Alert, Anchor, Box, Button, Paper } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Suite } from '../../../model/api/simulations.ts';
import { notifyError } from '../../api/notifications.ts';
import { getDefaultInput, twinQuery } from '../../api/simulations.ts';
import { ErrorAlert } from '../../components/ErrorAlert.tsx';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { Loading } from '../../components/Loading.tsx';
import { PageHeader } from '../../components/PageHeader.tsx';
import { Timestamp } from '../../components/Timestamp.tsx';
import type { StoredDraft } from '../../drafts/draftStore.ts';
import { OtherDrafts } from '../../drafts/OtherDrafts.tsx';
import { draftFrom, type Draft } from '../input/draft.ts';
import classes from '../simulations.module.css';
import type { Stage } from './address.ts';
import { ConfirmStep } from './ConfirmStep.tsx';
import { InputStep, readInputOrNotify } from './InputStep.tsx';
import type { Opening, Setting } from './opening.ts';
import { inputOf, isWorthKeeping, NO_INPUT, withLoadedInput, type Progress } from './progress.ts';
import { availableSuites, keepsInput, settled, type Selection } from './selection.ts';
import { SelectStep } from './SelectStep.tsx';
import { StageMarks } from './StageMarks.tsx';
import { useDiscardQuestion } from './useDiscardQuestion.tsx';
import { useProgress } from './useProgress.ts';
import { useStage } from './useStage.ts';
import { useStartRun } from './useStartRun.ts';

const WIDTHS: Record<Stage, number> = { select: 700, input: 2000, confirm: 700 };

interface Props {
  setting: Setting;
  opening: Opening;
  onOpenDraft: (draft: StoredDraft) => Promise<void>;
  onStartOver: () => Promise<void>;
}

/** The address may name a stage that cannot be shown, as when the JSON editor's text cannot be read. */
function useShownStage(wanted: Stage, { draft, json }: Progress, suite?: Suite): [Stage, Draft?] {
  const confirmed = useMemo(() => {
    try {
      return wanted === 'confirm' ? inputOf({ draft, json }) : undefined;
    } catch {
      return undefined;
    }
  }, [wanted, draft, json]);
  if (wanted === 'select' || !draft || !suite) return ['select'];
  return confirmed ? ['confirm', confirmed] : ['input'];
}

export function Wizard({ setting, opening, onOpenDraft, onStartOver }: Props): ReactNode {
  const { workspaceId, suites } = setting;
  const [, navigate] = useLocation();
  const { progress, change, save, discard } = useProgress(setting, opening.progress);
  const { selection, presetId, parentId, isEdited = false } = progress;
  const [discarding, discardQuestion] = useDiscardQuestion(isEdited);

  const presets = availableSuites(suites, selection);
  const suite = presets.find(({ preset }) => preset.id === presetId) ?? presets.at(0);
  const [wanted, go] = useStage(opening.progress.draft ? 'input' : 'select');
  const [stage, confirmed] = useShownStage(wanted, progress, suite);
  const twin = useQuery({
    ...twinQuery(workspaceId, selection.digital_twin ?? ''),
    enabled: selection.digital_twin !== undefined,
  });
  const circuits = useMemo(() => twin.data?.machine.circuits.map(({ name }) => name), [twin.data]);

  const preset = useMutation({
    mutationFn: async (chosen: Suite) => draftFrom(await getDefaultInput(workspaceId, chosen)),
    meta: { showsError: () => true },
    onSuccess: (loaded, chosen) =>
      change((before) =>
        keepsInput(before.selection, selection)
          ? withLoadedInput(before, loaded, { presetId: chosen.preset.id })
          : {},
      ),
    onError: () =>
      notifyError(
        'Something went wrong while loading the preset. Please try again.',
        'Error loading preset',
      ),
  });
  const run = useStartRun(workspaceId, discard);

  function choose(chosen: Selection): void {
    const next = settled(suites, chosen);
    if (keepsInput(selection, next)) return change({ selection: next });
    discarding('choose another replica or simulation', () =>
      change({ ...NO_INPUT, selection: next }),
    );
  }

  function goOn(): void {
    if (stage === 'input') {
      if (allFieldsValid() && readInputOrNotify(progress)) go('confirm');
    } else if (progress.draft) go('input');
    else preset.mutate(suite!, { onSuccess: () => go('input') });
  }

  function content(): ReactNode {
    if (stage === 'select')
      return (
        <SelectStep
          {...{ suites, selection }}
          twin={twin.data}
          isRerun={Boolean(parentId)}
          onChange={choose}
        />
      );
    if (!circuits) return twin.error ? <ErrorAlert error={twin.error} /> : <Loading height={300} />;
    if (confirmed)
      return <ConfirmStep suite={suite!} draft={confirmed} {...{ circuits, progress, change }} />;
    return (
      <InputStep
        {...{ presets, circuits, progress, change, discarding }}
        isLoading={preset.isPending}
        onPreset={preset.mutate}
      />
    );
  }

  return (
    <Box maw={WIDTHS[stage]} mx="auto">
      <PageHeader
        title={parentId ? 'Re-run Simulation' : 'New Simulation'}
        actions={
          <OtherDrafts
            store={setting.drafts}
            onOpen={(draft) => save().then(() => onOpenDraft(draft))}
          />
        }
      />
      {opening.restored && isWorthKeeping(opening.progress) && (
        <Alert p="sm" mb="md" role="status">
          Your draft of <Timestamp time={new Date(opening.restored.savedAt).toISOString()} /> was
          restored.{' '}
          <Anchor
            component="button"
            inherit
            underline="always"
            onClick={() => discarding('start over', () => discard().then(onStartOver))}
          >
            Start over
          </Anchor>
        </Alert>
      )}
      {progress.start && (
        <Alert p="sm" mb="md">
          This run starts from step {progress.start.step} of {progress.start.name}, and keeps its
          step numbers. It takes its plasma from there. Raise <code>steps_num</code> to run further.{' '}
          <Anchor
            component="button"
            inherit
            underline="always"
            onClick={() => change({ start: null })}
          >
            Start from step 0 instead
          </Anchor>
        </Alert>
      )}
      <Paper withBorder>
        <Box p={{ base: 'md', sm: 'lg' }}>
          <StageMarks current={stage} />
          {content()}
        </Box>
        <div className={classes.footer}>
          <Button
            variant="subtle"
            color="gray"
            mr="auto"
            disabled={run.isPending}
            onClick={() =>
              discarding('cancel', () => discard().then(() => navigate('/simulations')))
            }
          >
            {parentId ? 'Cancel Re-run' : 'Cancel Simulation'}
          </Button>
          <Button
            variant="default"
            disabled={stage === 'select' || run.isPending}
            onClick={() => allFieldsValid() && go(stage === 'confirm' ? 'input' : 'select')}
          >
            Back
          </Button>
          {confirmed ? (
            <Button
              disabled={!circuits}
              loading={run.isPending}
              onClick={() =>
                run.mutate(
                  { suite: suite!, input: confirmed, circuits: circuits!, progress },
                  { onSuccess: () => navigate('/simulations', { replace: true }) },
                )
              }
            >
              Start
            </Button>
          ) : (
            <Button
              disabled={!suite}
              loading={stage === 'select' && preset.isPending}
              onClick={goOn}
            >
              Next
            </Button>
          )}
        </div>
      </Paper>
      {discardQuestion}
    </Box>
  );
}
