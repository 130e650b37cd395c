import { ActionIcon, Group, Title, Tooltip } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  /** What the tooltip beside the title says. */
  info?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, info, actions }: Props): ReactNode {
  useDocumentTitle(`${title} · Separatrix`);
  return (
    <Group justify="space-between" mb="md" mih={36} gap="sm">
      <Group gap="xs" wrap="nowrap">
        <Title order={1}>{title}</Title>
        {info && (
          <Tooltip label={info} position="bottom-start">
            <ActionIcon variant="subtle" color="gray" c="dimmed" aria-label={`About ${title}`}>
              <IconInfoCircle size={18} />
            </ActionIcon>
          </Tooltip>
        )}
      </Group>
      {actions && <Group gap="sm">{actions}</Group>}
    </Group>
  );
}
