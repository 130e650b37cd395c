import { Badge, Tooltip, type BadgeProps } from '@mantine/core';
import { IconEye, IconPencil } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useWorkspace } from './workspaceContext.ts';

const WRITE = {
  label: 'Write access',
  hint: 'You have write access to this workspace.',
  color: 'teal',
  icon: IconPencil,
};
const READ = {
  label: 'Read-only',
  hint: 'You have read-only access to this workspace.',
  color: 'red',
  icon: IconEye,
};

export function RoleBadge(props: BadgeProps): ReactNode {
  const { role } = useWorkspace();
  if (role === 'OWNER') return null;
  const { label, hint, color, icon: IconComponent } = role === 'EDITOR' ? WRITE : READ;
  return (
    <Tooltip label={hint}>
      <Badge
        role="note"
        aria-label={hint}
        tabIndex={0}
        color={color}
        size="lg"
        fz="xs"
        flex="none"
        leftSection={<IconComponent size={14} />}
        {...props}
      >
        {label}
      </Badge>
    </Tooltip>
  );
}
