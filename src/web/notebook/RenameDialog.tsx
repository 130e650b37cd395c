import { Button, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { notebookStem } from '../../model/names.ts';
import { Dialog, DialogActions } from '../components/Dialog.tsx';
import { fieldErrors, hasFieldErrors, required } from '../components/formErrors.ts';

interface Props {
  name: string;
  onRename: (name: string) => Promise<void>;
  onClose: () => void;
}

export function RenameDialog({ name, onRename, onClose }: Props): ReactNode {
  const form = useForm({
    initialValues: { name: notebookStem(name) },
    validate: { name: required('Name') },
  });
  const rename = useMutation({
    mutationFn: onRename,
    onSuccess: onClose,
    onError: (error) => form.setErrors(fieldErrors(error)),
    meta: { showsError: hasFieldErrors },
  });
  return (
    <Dialog title="Rename notebook" edited={form.isDirty()} onClose={onClose}>
      <form noValidate onSubmit={form.onSubmit((values) => rename.mutate(values.name))}>
        <TextInput label="Name" data-autofocus {...form.getInputProps('name')} />
        <DialogActions onCancel={onClose}>
          <Button type="submit" loading={rename.isPending}>
            Rename
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
