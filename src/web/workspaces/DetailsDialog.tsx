import { Button, Radio, Stack, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Workspace } from '../../model/api/workspaces.ts';
import { createWorkspace, refreshWorkspaces, updateWorkspace } from '../api/workspaces.ts';
import { Dialog, DialogActions } from '../components/Dialog.tsx';
import { fieldErrors, hasFieldErrors } from '../components/formErrors.ts';
import { parseObject } from '../../model/jsonObject.ts';
import { WORKSPACE_ICONS } from './icons.ts';
import { useJoinedWorkspaces } from './useWorkspaces.ts';
import { iconName } from './WorkspaceIcon.tsx';
import classes from './workspaces.module.css';

interface Props {
  /** The workspace to edit. Without one, the dialog creates a workspace. */
  workspace?: Workspace;
  onClose: () => void;
}

export function DetailsDialog({ workspace, onClose }: Props): ReactNode {
  const [, navigate] = useLocation();
  const { joined = [] } = useJoinedWorkspaces();
  const others = joined.filter(({ id, role }) => role === 'OWNER' && id !== workspace?.id);
  const form = useForm({
    initialValues: {
      name: workspace?.name ?? '',
      description: workspace?.description ?? '',
      icon: iconName(workspace),
    },
    validate: {
      name(name) {
        if (!name.trim()) return 'Name is required';
        const taken = others.some((other) => other.name === name.trim());
        return taken ? 'Workspace name must be unique to your account' : null;
      },
    },
  });
  const save = useMutation({
    async mutationFn(values: typeof form.values) {
      const name = values.name.trim();
      const description = values.description.trim() || null;
      const withIcon = (preferences: string | null): string =>
        JSON.stringify({ ...parseObject(preferences), icon: values.icon });
      if (!workspace)
        return createWorkspace({ body: { name, description, preferences: withIcon(null) } });
      // Only what was edited here is sent, so that another tab's change of the rest stands.
      const body = {
        ...(form.isDirty('name') && { name }),
        ...(form.isDirty('description') && { description }),
        ...(form.isDirty('icon') && { preferences: withIcon(workspace.preferences) }),
      };
      return updateWorkspace({ workspace_id: workspace.id, body });
    },
    async onSuccess({ id }) {
      await refreshWorkspaces();
      onClose();
      if (!workspace) navigate(`~/app/${id}`);
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
    meta: { showsError: hasFieldErrors },
  });

  return (
    <Dialog
      title={workspace ? 'Workspace details' : 'Create new workspace'}
      size={480}
      edited={form.isDirty()}
      onClose={onClose}
    >
      <form noValidate onSubmit={form.onSubmit((values) => save.mutate(values))}>
        <Stack>
          <TextInput label="Name" data-autofocus {...form.getInputProps('name')} />
          <Textarea
            label="Description"
            autosize
            minRows={2}
            maxRows={5}
            {...form.getInputProps('description')}
          />
          <Radio.Group label="Icon" {...form.getInputProps('icon')}>
            <div className={classes.icons}>
              {[...WORKSPACE_ICONS].map(([name, IconComponent]) => (
                <Radio.Card
                  key={name}
                  value={name}
                  aria-label={name.replaceAll('-', ' ')}
                  tabIndex={name === form.values.icon ? 0 : -1}
                  withBorder={false}
                  className={classes.icon}
                >
                  <IconComponent size={20} stroke={1.75} />
                </Radio.Card>
              ))}
            </div>
          </Radio.Group>
        </Stack>
        <DialogActions onCancel={onClose}>
          <Button type="submit" loading={save.isPending}>
            {workspace ? 'Save' : 'Create'}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
