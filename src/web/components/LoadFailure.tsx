import { Button } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState } from './EmptyState.tsx';

interface Props {
  title: string;
  error: Error;
  onRetry: () => unknown;
}

export function LoadFailure({ title, error, onRetry }: Props): ReactNode {
  const retry = (
    <Button variant="default" onClick={() => onRetry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <EmptyState icon={IconAlertCircle} color="red" title={title} actions={retry}>
        {error.message}
      </EmptyState>
    </div>
  );
}
