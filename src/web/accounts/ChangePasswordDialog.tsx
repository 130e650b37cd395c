import { Button, PasswordInput, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { changePassword } from '../api/accounts.ts';
import type { BodyOf } from '../api/contracts.ts';
import { notifySuccess } from '../api/notifications.ts';
import { Dialog, DialogActions } from '../components/Dialog.tsx';
import { fieldErrors, hasFieldErrors } from '../components/formErrors.ts';
import { checkNewPassword, PASSWORD_HINT } from './rules.ts';

export function ChangePasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm({
    initialValues: { current_password: '', new_password: '' },
    validate: { new_password: checkNewPassword },
  });
  const change = useMutation({
    mutationFn: (body: BodyOf<'changePassword'>) => changePassword({ body }),
    onSuccess() {
      notifySuccess('Your password has been changed.');
      onClose();
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
    meta: { showsError: hasFieldErrors },
  });
  return (
    <Dialog title="Change password" edited={form.isDirty()} onClose={onClose}>
      <form noValidate onSubmit={form.onSubmit((values) => change.mutate(values))}>
        <Stack>
          <PasswordInput
            label="Current password"
            autoComplete="current-password"
            data-autofocus
            {...form.getInputProps('current_password')}
          />
          <PasswordInput
            label="New password"
            placeholder={PASSWORD_HINT}
            autoComplete="new-password"
            {...form.getInputProps('new_password')}
          />
          <Text size="sm" c="dimmed">
            This signs you out in every other browser.
          </Text>
        </Stack>
        <DialogActions onCancel={onClose}>
          <Button type="submit" loading={change.isPending}>
            Change password
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
