import { Group, Paper, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  hint?: string | false;
  actions?: ReactNode;
  /** Whether the content is out of date, and is being computed again. */
  isStale?: boolean;
  children: ReactNode;
}

export function Section({ title, hint, actions, isStale, children }: Props): ReactNode {
  return (
    <Paper component="section" aria-label={title} aria-busy={isStale} withBorder p="md" miw={0}>
      <Group justify="space-between" gap="sm" mb="sm" mih={30}>
        <Group gap="sm" align="baseline" style={{ rowGap: 0 }}>
          <Title order={2} size="h4">
            {title}
          </Title>
          {hint && (
            <Text size="xs" c="dimmed">
              {hint}
            </Text>
          )}
        </Group>
        {actions}
      </Group>
      <div style={{ opacity: isStale ? 0.4 : 1, transition: 'opacity 150ms' }}>{children}</div>
    </Paper>
  );
}
