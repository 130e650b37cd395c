import { Anchor, Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconPlayerStop, IconRepeat } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { lazy, Suspense, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import {
  NO_PRESET,
  type DictionaryEntry,
  type SimulationSummary,
} from '../../../model/api/simulations.ts';
import { formatFileSize } from '../../../model/fileSize.ts';
import {
  cancelSimulation,
  getSimulation,
  isUnderWay,
  refreshSimulations,
} from '../../api/simulations.ts';
import { CopyButton } from '../../components/CopyButton.tsx';
import { Dialog } from '../../components/Dialog.tsx';
import { ErrorAlert } from '../../components/ErrorAlert.tsx';
import { Facts } from '../../components/Facts.tsx';
import { Loading } from '../../components/Loading.tsx';
import { Timestamp } from '../../components/Timestamp.tsx';
import { graphsPath } from '../../files/FileName.tsx';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { formatInput } from '../input/draft.ts';
import { Notices } from '../Notices.tsx';
import { rerunPath } from '../wizard/address.ts';
import { otherWarnings } from './RunFlags.tsx';
import { StartFromStep } from './StartFromStep.tsx';
import { StatusBadge } from './StatusBadge.tsx';

const JsonEditor = lazy(() => import('../input/JsonEditor.tsx'));
const COPIED_MS = 1000;
const INPUT_HEIGHT = 280;

function outputOf(simulation: SimulationSummary): ReactNode {
  const { file, status } = simulation;
  if (isUnderWay(simulation))
    return 'The file will appear here as soon as the simulation is completed.';
  if (!file)
    return status.name === 'done' ? 'The file has been deleted.' : 'There is no output file.';
  return (
    <>
      <Anchor component={Link} href={graphsPath(file)} inherit underline="always">
        {file.original_name}
      </Anchor>
      <br />
      <Timestamp time={file.uploaded_on} /> · {formatFileSize(file.original_size)} ·{' '}
      {file.graphs.length} mapped graphs
    </>
  );
}

function Described({ entry }: { entry: DictionaryEntry }): ReactNode {
  return (
    <>
      {entry.name}
      <Text size="xs" c="dimmed">
        {entry.description}
      </Text>
    </>
  );
}

function InputView({ id }: { id: string }): ReactNode {
  const workspaceId = useWorkspace().id;
  const { data: text, error } = useQuery({
    queryKey: ['simulation input', id],
    queryFn: async () =>
      formatInput((await getSimulation({ workspace_id: workspaceId, simulation_id: id })).input),
    staleTime: Infinity,
    gcTime: 0,
  });
  const waiting = <Loading height={INPUT_HEIGHT} />;
  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <Title order={3} size="h5">
          Input
        </Title>
        <CopyButton label="input" text={text ?? ''} confirmationMs={COPIED_MS} size="xs" />
      </Group>
      <ErrorAlert error={error} />
      {text ? (
        <Suspense fallback={waiting}>
          <JsonEditor label="Input JSON" text={text} height={INPUT_HEIGHT} />
        </Suspense>
      ) : (
        !error && waiting
      )}
    </Stack>
  );
}

export function DetailsDialog({
  simulation,
  onClose,
}: {
  simulation: SimulationSummary;
  onClose: () => void;
}): ReactNode {
  const { id: workspaceId, abilities } = useWorkspace();
  const { id, progress, reason, cancelled, start_from: start } = simulation;
  const limits = simulation.flags.filter(({ kind }) => kind !== 'disruption');
  const cancel = useMutation({
    mutationFn: () => cancelSimulation({ workspace_id: workspaceId, simulation_id: id }),
    onSuccess: () => refreshSimulations(workspaceId),
  });
  const [, navigate] = useLocation();
  return (
    <Dialog title="Simulation Details" size={760} onClose={onClose}>
      <Stack>
        <Group justify="space-between">
          <StatusBadge simulation={simulation} />
          <Group gap="sm">
            {isUnderWay(simulation) && (
              <Button
                variant="default"
                leftSection={<IconPlayerStop size={16} />}
                disabled={!abilities.runSimulations}
                loading={cancel.isPending}
                onClick={() => cancel.mutate()}
              >
                Cancel run
              </Button>
            )}
            <Button
              leftSection={<IconRepeat size={16} />}
              disabled={!abilities.runSimulations}
              onClick={() => navigate(rerunPath(id))}
            >
              Re-run with modifications
            </Button>
          </Group>
        </Group>
        <Notices title="Why it ended" color="red" lines={reason && !cancelled ? [reason] : []} />
        <Notices
          title="Limits reached"
          color="orange"
          lines={limits.map(({ message }) => message)}
        />
        <Notices title="Warnings" color="orange" lines={otherWarnings(simulation)} />
        {abilities.runSimulations && !isUnderWay(simulation) && progress.completed > 0 && (
          <StartFromStep simulation={simulation} />
        )}
        <Facts
          facts={{
            Name: simulation.name,
            'Simulation ID': id,
            Created: <Timestamp time={simulation.created_at} />,
            Progress: `${progress.completed} of ${progress.total} steps`,
            ...(start && { 'Starts from': `Step ${start.step} of ${start.name}` }),
            'Digital Replica': <Described entry={simulation.digital_twin} />,
            'Simulation Type': <Described entry={simulation.type} />,
            Simulator: <Described entry={simulation.simulator} />,
            [simulation.preset.key === NO_PRESET ? 'Input from' : 'Based on preset']: (
              <Described entry={simulation.preset} />
            ),
            'Output file': outputOf(simulation),
          }}
        />
        <InputView id={id} />
      </Stack>
    </Dialog>
  );
}
