import { Group, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface Props {
  icon: Icon;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
  color?: string;
}

/** Says why there is nothing to show, and what to do about it. */
export function EmptyState({
  icon: IconComponent,
  title,
  children,
  actions,
  color,
}: Props): ReactNode {
  return (
    <Stack align="center" ta="center" gap="sm" px="md" py={64}>
      <ThemeIcon variant="light" size={56} radius="xl" color={color} mb="xs">
        <IconComponent size={28} stroke={1.5} />
      </ThemeIcon>
      <Title order={2} size="h3">
        {title}
      </Title>
      {children && (
        <Text c="dimmed" size="sm" maw={480}>
          {children}
        </Text>
      )}
      {actions && (
        <Group justify="center" gap="sm" mt="sm">
          {actions}
        </Group>
      )}
    </Stack>
  );
}
