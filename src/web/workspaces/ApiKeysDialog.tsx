import { Box, Button, Group, Paper, Skeleton, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { fullName } from '../accounts/userContext.ts';
import { createApiKey, deleteApiKey, listApiKeys } from '../api/workspaces.ts';
import { CopyField } from '../components/CopyField.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { required } from '../components/formErrors.ts';
import { RemoveButton } from '../components/RemoveButton.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';

export function ApiKeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id: workspace_id, abilities } = useWorkspace();
  const keys = useQuery({
    queryKey: ['apiKeys', workspace_id],
    queryFn: () => listApiKeys({ workspace_id }),
    enabled: abilities.viewApiKeys,
  });
  const form = useForm({ initialValues: { alias: '' }, validate: { alias: required('Alias') } });
  const create = useMutation({
    mutationFn: (body: { alias: string }) => createApiKey({ workspace_id, body }),
    onSuccess() {
      form.reset();
      return keys.refetch();
    },
    // The secret is dropped from memory when the dialog closes.
    gcTime: 0,
  });

  async function remove(api_key_id: string): Promise<void> {
    await deleteApiKey({ workspace_id, api_key_id });
    if (api_key_id === create.data?.id) create.reset();
    await keys.refetch();
  }

  return (
    <Dialog
      title="API keys"
      size="lg"
      closeOnClickOutside={!create.data}
      edited={form.isDirty()}
      onClose={onClose}
    >
      <Stack>
        <Text size="sm" c="dimmed">
          A key lets a program work in this workspace, with its creator's role.
          {!abilities.manageApiKeys && ' Only the owner and editors can create one.'}
        </Text>
        {abilities.manageApiKeys && (
          <form noValidate onSubmit={form.onSubmit((values) => create.mutate(values))}>
            <Group gap="sm" align="start" wrap="nowrap">
              <TextInput
                aria-label="Alias"
                placeholder="Alias, such as “Analysis laptop”"
                flex={1}
                data-autofocus
                {...form.getInputProps('alias')}
              />
              <Button type="submit" loading={create.isPending}>
                Create key
              </Button>
            </Group>
          </form>
        )}
        {create.data && (
          <Paper withBorder p="md" bg="var(--app-canvas)">
            <Stack gap="sm">
              <Text size="sm" fw={600} role="status">
                Copy the key now. It will not be shown again.
              </Text>
              <CopyField label="Secret key" value={create.data.key} />
              <CopyField label="Workspace id" value={create.data.workspace} />
            </Stack>
          </Paper>
        )}
        <ErrorAlert error={keys.error} />
        {keys.isLoading && <Skeleton h={40} />}
        {keys.data?.length === 0 && (
          <Text size="sm" c="dimmed" ta="center" py="md">
            This workspace has no keys yet.
          </Text>
        )}
        {keys.data?.map(({ id, alias, created_at, created_by }) => (
          <Group key={id} wrap="nowrap">
            <Box flex={1} miw={0}>
              <Text size="sm" fw={600}>
                {alias}
              </Text>
              <Text size="xs" c="dimmed">
                {fullName(created_by)} · <Timestamp time={created_at} />
              </Text>
            </Box>
            {abilities.manageApiKeys && (
              <RemoveButton action="Delete" subject={alias} onRemove={() => remove(id)} />
            )}
          </Group>
        ))}
      </Stack>
    </Dialog>
  );
}
