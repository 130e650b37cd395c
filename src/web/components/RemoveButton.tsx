import { ActionIcon, Button, Group } from '@mantine/core';
import { IconTrash, IconX } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';

interface Props {
  /** Such as `Delete`. */
  action: string;
  subject: string;
  onRemove: () => Promise<unknown>;
}

/** Asks for a second click in place, for rows inside a dialog, where another dialog would stack. */
export function RemoveButton({ action, subject, onRemove }: Props): ReactNode {
  const [armed, setArmed] = useState(false);
  const remove = useMutation({ mutationFn: () => onRemove() });
  return (
    <Group gap="xs" wrap="nowrap" justify="end">
      {armed && (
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
        aria-label={`${armed ? 'Keep' : action} ${subject}`}
        onClick={() => setArmed(!armed)}
      >
        {armed ? <IconX size={18} /> : <IconTrash size={18} />}
      </ActionIcon>
    </Group>
  );
}
