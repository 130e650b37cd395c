import { Alert, Button, Group, Text } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { hasStatus } from '../../api/client.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { scenarioPath } from '../address.ts';
import { addCopy } from '../copies.ts';
import { isSaved } from '../document/scenarioDocument.ts';
import { useCanEdit, useDocument, useDocumentState } from './editorContext.ts';

export function SaveState(): ReactNode {
  const text = useDocumentState((state) => {
    if (hasStatus(state.fault, 404)) return 'Deleted';
    return isSaved(state) ? 'Saved' : state.fault ? 'Not saved' : 'Saving…';
  });
  return (
    <Text size="sm" c="dimmed" role="status" aria-label="Saving">
      {useCanEdit() ? text : 'Read-only'}
    </Text>
  );
}

export function SaveFault(): ReactNode {
  const workspaceId = useWorkspace().id;
  const document = useDocument();
  const canEdit = useCanEdit();
  const [, navigate] = useLocation();
  const fault = useDocumentState((state) =>
    isSaved(state) && !hasStatus(state.fault, 404) ? undefined : state.fault,
  );
  const restore = useMutation({
    mutationFn: () => addCopy(workspaceId, document.state, 'restored'),
    onSuccess: ({ id }) => navigate(scenarioPath(id), { replace: true }),
  });
  if (!fault) return null;
  const isDeleted = hasStatus(fault, 404);
  return (
    <Alert color="red" icon={<IconAlertCircle size={20} />}>
      <Group gap="sm">
        {isDeleted
          ? 'Someone has deleted this scenario.'
          : `Your edits are not saved yet. ${fault.message} They are kept in this browser, and saving is tried again.`}
        {isDeleted && canEdit && (
          <Button
            size="compact-sm"
            variant="default"
            loading={restore.isPending}
            onClick={() => restore.mutate()}
          >
            Save it as a new scenario
          </Button>
        )}
      </Group>
    </Alert>
  );
}
