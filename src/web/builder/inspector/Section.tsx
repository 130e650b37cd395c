import { Group, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from '../builder.module.css';

export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={classes.section} aria-label={title}>
      <Group justify="space-between" wrap="nowrap" gap="sm" mih={28}>
        <Title order={2} size="h5" lineClamp={1}>
          {title}
        </Title>
        {actions && (
          <Group gap={2} wrap="nowrap">
            {actions}
          </Group>
        )}
      </Group>
      {children}
    </section>
  );
}
