import { Menu } from '@mantine/core';
import { IconCopy, IconDownload, IconPencil } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { MAX_SCENARIO_NAME_LENGTH, type ScenarioSummary } from '../../model/api/scenarios.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { deleteScenario, refreshScenarios, renameScenario } from '../api/scenarios.ts';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import { RenameDialog } from '../components/RenameDialog.tsx';
import { DeleteItem, RowMenu } from '../components/RowMenu.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { scenarioPath } from './address.ts';
import { addCopy } from './copies.ts';
import { exportScenario } from './scenarioFile.ts';

interface Props {
  scenario: Pick<ScenarioSummary, 'id' | 'name'>;
  contentOf: () => Promise<Scenario>;
  onRenamed?: () => Promise<void>;
  onDeleted?: () => void;
  /** Further items of the menu. */
  children?: ReactNode;
}

export function ScenarioMenu({
  scenario: { id, name },
  contentOf,
  onRenamed,
  onDeleted,
  children,
}: Props): ReactNode {
  const { id: workspace_id, abilities } = useWorkspace();
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const address = { workspace_id, scenario_id: id };
  const disabled = !abilities.runSimulations;
  const close = (): void => setDialog(undefined);
  const download = useMutation({ mutationFn: async () => exportScenario(name, await contentOf()) });
  const duplicate = useMutation({
    mutationFn: async () => addCopy(workspace_id, { name, content: await contentOf() }),
    onSuccess: (copy) => navigate(scenarioPath(copy.id)),
  });

  async function rename(typed: string): Promise<void> {
    await renameScenario({ ...address, body: { name: typed } });
    await Promise.all([refreshScenarios(workspace_id), onRenamed?.()]);
  }

  async function remove(): Promise<void> {
    await deleteScenario(address).finally(() => refreshScenarios(workspace_id));
    onDeleted?.();
  }

  return (
    <>
      <RowMenu subject={name} width={260}>
        <Menu.Item
          leftSection={<IconPencil size={16} />}
          disabled={disabled}
          onClick={() => setDialog('rename')}
        >
          Rename
        </Menu.Item>
        <Menu.Item
          leftSection={<IconCopy size={16} />}
          disabled={disabled}
          onClick={() => duplicate.mutate()}
        >
          Duplicate
        </Menu.Item>
        <Menu.Item leftSection={<IconDownload size={16} />} onClick={() => download.mutate()}>
          Export
        </Menu.Item>
        {children}
        <DeleteItem disabled={disabled} onClick={() => setDialog('delete')} />
      </RowMenu>
      {dialog === 'rename' && (
        <RenameDialog
          title="Rename scenario"
          name={name}
          maxLength={MAX_SCENARIO_NAME_LENGTH}
          onRename={rename}
          onClose={close}
        />
      )}
      {dialog === 'delete' && (
        <ConfirmDialog title="Delete scenario" action="Delete" onConfirm={remove} onClose={close}>
          <b>{name}</b> will be deleted for everyone. Its runs and sweeps stay. This cannot be
          undone.
        </ConfirmDialog>
      )}
    </>
  );
}
