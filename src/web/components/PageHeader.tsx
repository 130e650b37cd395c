import { ActionIcon, Group, Title, Tooltip } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconArrowLeft, IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

interface Props {
  title: string;
  /** The list that this page is an entry of. */
  parent?: { label: string; path: string };
  /** What the tooltip beside the title says. */
  info?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, parent, info, actions }: Props): ReactNode {
  useDocumentTitle(`${title} · Separatrix`);
  return (
    <Group justify="space-between" mb="md" mih={36} gap="sm">
      <Group gap="xs" wrap="nowrap">
        {parent && (
          <ActionIcon
            component={Link}
            href={parent.path}
            variant="subtle"
            color="gray"
            aria-label={`Back to ${parent.label}`}
          >
            <IconArrowLeft size={20} />
          </ActionIcon>
        )}
        <Title order={1} style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Title>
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
