import { Button, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Dialog, DialogActions } from './Dialog.tsx';

interface Props {
  title: string;
  /** The label of the red button. */
  action: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be undone, and closes once it is done. */
export function ConfirmDialog({ title, action, onConfirm, onClose, children }: Props): ReactNode {
  const confirm = useMutation({ mutationFn: () => onConfirm(), onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <Text component="div" size="sm">
        {children}
      </Text>
      <DialogActions onCancel={onClose}>
        <Button color="red" loading={confirm.isPending} onClick={() => confirm.mutate()}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
