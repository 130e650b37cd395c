import { Alert } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function ErrorAlert({ error, title }: { error: Error | null; title?: string }): ReactNode {
  return (
    error && (
      <Alert color="red" title={title} icon={<IconAlertCircle size={20} />}>
        {error.message}
      </Alert>
    )
  );
}
