import { Button, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Dialog, DialogActions } from './Dialog.tsx';
import { fieldErrors, hasFieldErrors, required } from './formErrors.ts';

interface Props {
  title: string;
  description?: string;
  name: string;
  maxLength?: number;
  onRename: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function RenameDialog({ title, name, onRename, onClose, ...field }: Props): ReactNode {
  const form = useForm({ initialValues: { name }, validate: { name: required('Name') } });
  const rename = useMutation({
    mutationFn: (typed: string) => onRename(typed),
    onSuccess: onClose,
    onError: (error) => form.setErrors(fieldErrors(error)),
    meta: { showsError: hasFieldErrors },
  });
  return (
    <Dialog title={title} edited={form.isDirty()} onClose={onClose}>
      <form noValidate onSubmit={form.onSubmit((values) => rename.mutate(values.name))}>
        <TextInput label="Name" data-autofocus {...field} {...form.getInputProps('name')} />
        <DialogActions onCancel={onClose}>
          <Button type="submit" loading={rename.isPending}>
            Rename
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
