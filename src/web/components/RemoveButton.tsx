import { ActionIcon, Button, Group } from '@mantine/core';
import { IconTrash, IconX } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';

interface Props {
  /** The verb on the button, such as `Delete`. */
  action: string;
  subject: string;
  onRemove: () => Promise<unknown>;
}

/**
 * This button asks for a second click in place. It is for rows inside a dialog, where a
 * confirmation would put one dialog on top of another.
 */
export function RemoveButton({ action, subject, onRemove }: Props): ReactNode {
  const [isConfirming, setIsConfirming] = useState(false);
  const remove = useMutation({ mutationFn: () => onRemove() });
  return (
    <Group gap="xs" wrap="nowrap" justify="end">
      {isConfirming && (
        <Button
          color="red"
          size="compact-sm"
          autoFocus
          loading={remove.isPending}
          onClick={() => remove.mutate()}
        >
          {action}
        </Button>
      )}
      <ActionIcon
        variant="subtle"
        color="gray"
        c="dimmed"
        aria-label={`${isConfirming ? 'Keep' : action} ${subject}`}
        onClick={() => setIsConfirming(!isConfirming)}
      >
        {isConfirming ? <IconX size={18} /> : <IconTrash size={18} />}
      </ActionIcon>
    </Group>
  );
}
