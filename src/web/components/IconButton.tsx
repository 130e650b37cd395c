import { ActionIcon, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface IconButtonProps {
  label: string;
  icon: Icon;
  /** Whether the button is pressed. Setting this makes the button a toggle. */
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({
  label,
  icon: IconComponent,
  pressed,
  disabled,
  onClick,
}: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label} openDelay={400}>
      <ActionIcon
        variant={pressed ? 'light' : 'subtle'}
        color={pressed ? undefined : 'gray'}
        aria-label={label}
        aria-pressed={pressed}
        disabled={disabled}
        bg={disabled ? 'transparent' : undefined}
        onClick={onClick}
      >
        <IconComponent size={17} stroke={1.75} />
      </ActionIcon>
    </Tooltip>
  );
}
