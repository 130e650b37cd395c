import { Button, Radio, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { MAX_VIEW_NAME_LENGTH } from '../../../model/viewRules.ts';
import { createView } from '../../api/views.ts';
import { Dialog, DialogActions } from '../../components/Dialog.tsx';
import { fieldErrors, required } from '../../components/formErrors.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { showViewDialog } from './actions.ts';
import type { PageContent } from './SavedViews.tsx';
import { useSaving } from './useSaving.ts';

const close = (): void => showViewDialog(undefined);
const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export default function SaveViewDialog({ content }: { content: PageContent }): ReactNode {
  const workspace = useWorkspace();
  const canShare = workspace.abilities.saveSharedViews;
  const { layout, save } = useSaving(content);
  const form = useForm({
    initialValues: { name: '', audience: 'personal' },
    validate: { name: required('Name') },
  });
  const saving = useMutation({
    mutationFn: ({ name, audience }: typeof form.values) =>
      save((view) => createView(workspace.id, audience === 'shared', { ...view, name })),
    onSuccess: close,
    onError: (error) => form.setErrors(fieldErrors(error)),
    meta: {
      errorTitle: 'The view was not saved',
      showsError: (error) => 'name' in fieldErrors(error),
    },
  });
  return (
    <Dialog title="Save view" edited={form.isDirty('name')} onClose={close}>
      <form noValidate onSubmit={form.onSubmit((values) => saving.mutate(values))}>
        <Stack>
          <Text size="sm" c="dimmed">
            The view keeps {counted(content.files.length, 'file')} and{' '}
            {counted(layout.cards.length, 'graph')}, with the present layout, time and zooms.
          </Text>
          <TextInput
            label="Name"
            data-autofocus
            maxLength={MAX_VIEW_NAME_LENGTH}
            {...form.getInputProps('name')}
          />
          <Radio.Group label="Save for" {...form.getInputProps('audience')}>
            <Stack gap="sm" mt="xs">
              <Radio value="personal" label="Only me" description="Nobody else sees it." />
              <Radio
                value="shared"
                label="The workspace"
                disabled={!canShare}
                description={
                  canShare
                    ? 'Everyone who can read the workspace can open it.'
                    : 'Only editors can save a view in the workspace.'
                }
              />
            </Stack>
          </Radio.Group>
        </Stack>
        <DialogActions onCancel={close}>
          <Button type="submit" loading={saving.isPending}>
            Save
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
