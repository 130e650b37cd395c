import { Loader, Stack, Text } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import classes from './notebook.module.css';

const HINT_DELAY_MS = 10_000;

export function Overlay({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.overlay}>{children}</div>;
}

/** @param children A hint at what to check, which is shown once the wait grows long. */
export function LoadingNotebook({ children }: { children?: ReactNode }): ReactNode {
  const [slow, setSlow] = useState(false);
  useTimeout(() => setSlow(true), HINT_DELAY_MS, { autoInvoke: true });
  return (
    <Stack role="status" align="center" ta="center" gap="sm" p="md" maw={560}>
      <Loader />
      <Text size="sm">Loading the notebook</Text>
      <Text size="sm" c="dimmed">
        {slow && children}
      </Text>
    </Stack>
  );
}
