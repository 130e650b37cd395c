import { Menu } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface CheckItemProps {
  label: string;
  checked: boolean;
  role?: 'menuitemcheckbox' | 'menuitemradio';
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function CheckItem({
  label,
  checked,
  role = 'menuitemcheckbox',
  disabled,
  onChange,
}: CheckItemProps): ReactNode {
  return (
    <Menu.Item
      renderRoot={(props) => <button {...props} role={role} aria-checked={checked} />}
      leftSection={<IconCheck size={16} opacity={checked ? 1 : 0} />}
      disabled={disabled}
      onClick={() => onChange(!checked)}
    >
      {label}
    </Menu.Item>
  );
}
