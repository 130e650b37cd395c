import { Button, Group, Text } from '@mantine/core';
import { IconDownload, IconPlayerStop, IconTrash } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useLocation, useParams } from 'wouter';
import { hasStatus } from '../api/client.ts';
import {
  cancelSweep,
  deleteSweep,
  downloadSweep,
  isUnderWay,
  refreshSweeps,
  useSweep,
} from '../api/sweeps.ts';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import { IconButton } from '../components/IconButton.tsx';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import { PageHeader } from '../components/PageHeader.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { SCENARIOS_PATH } from '../scenarios/address.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { SweepProgress } from './SweepProgress.tsx';
import { SweepResults } from './SweepResults.tsx';

export default function SweepPage(): ReactNode {
  const { id: workspace_id, abilities } = useWorkspace();
  const address = { workspace_id, sweep_id: useParams<{ id: string }>().id };
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'cancel' | 'delete'>();
  const { data: sweep, error, refetch } = useSweep(workspace_id, address.sweep_id);
  if (error && (!sweep || hasStatus(error, 404)))
    return <LoadFailure title="The sweep could not be loaded" error={error} onRetry={refetch} />;
  if (!sweep) return <Loading />;

  const close = (): void => setDialog(undefined);
  const cancel = (): Promise<unknown> =>
    cancelSweep(address).finally(() => refreshSweeps(workspace_id));
  const remove = (): Promise<void> =>
    deleteSweep(address).then(() => navigate(SCENARIOS_PATH, { replace: true }));
  const actions = (
    <>
      {abilities.runSimulations && (
        <IconButton label="Delete" icon={IconTrash} onClick={() => setDialog('delete')} />
      )}
      {abilities.runSimulations && isUnderWay(sweep) && (
        <Button
          variant="default"
          leftSection={<IconPlayerStop size={18} />}
          onClick={() => setDialog('cancel')}
        >
          Stop
        </Button>
      )}
      <Button
        variant="default"
        component="a"
        href={downloadSweep.url(address)}
        download
        leftSection={<IconDownload size={18} />}
      >
        CSV
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title={sweep.name}
        parent={{ label: 'Scenarios', path: SCENARIOS_PATH }}
        actions={actions}
      />
      <Group justify="space-between" gap="sm" mb="md">
        <div role="status" aria-label="Progress">
          <SweepProgress sweep={sweep} />
        </div>
        <Text size="sm" c="dimmed">
          {sweep.twin_name} · <Timestamp time={sweep.created_at} />
        </Text>
      </Group>
      <SweepResults sweep={sweep} />
      {dialog === 'cancel' && (
        <ConfirmDialog title="Stop the sweep" action="Stop" onConfirm={cancel} onClose={close}>
          The runs that have not ended are cancelled. The others keep their figures.
        </ConfirmDialog>
      )}
      {dialog === 'delete' && (
        <ConfirmDialog title="Delete sweep" action="Delete" onConfirm={remove} onClose={close}>
          <b>{sweep.name}</b> and its figures will be deleted for everyone. The files that it kept
          stay in Files. This cannot be undone.
        </ConfirmDialog>
      )}
    </>
  );
}
