import { ActionIcon, Menu, Table, VisuallyHidden } from '@mantine/core';
import { IconDots, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface Props {
  /** The name of what the row shows, for screen readers. */
  subject: string;
  width: number;
  children: ReactNode;
}

/** The menu of actions at the end of a table's row. */
export function RowMenu({ subject, width, children }: Props): ReactNode {
  return (
    <Menu position="bottom-end" width={width}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" c="dimmed" aria-label={`Actions for ${subject}`}>
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}

/** The heading of the column that holds the rows' menus. */
export function RowMenuHeading(): ReactNode {
  return (
    // The hidden label is positioned absolutely, and would otherwise widen a page whose table scrolls.
    <Table.Th w={44} pos="relative">
      <VisuallyHidden>Actions</VisuallyHidden>
    </Table.Th>
  );
}

export function DeleteItem({
  disabled,
  onClick,
}: {
  disabled: boolean;
  onClick: () => void;
}): ReactNode {
  return (
    <Menu.Item
      c={disabled ? undefined : 'var(--mantine-color-error)'}
      leftSection={<IconTrash size={16} />}
      {...{ disabled, onClick }}
    >
      Delete
    </Menu.Item>
  );
}
