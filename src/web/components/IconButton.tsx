import { ActionIcon, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface IconButtonProps {
  label: string;
  icon: Icon;
  /** Makes it a toggle. */
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({
  label,
  icon: Glyph,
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
        <Glyph size={17} stroke={1.75} />
      </ActionIcon>
    </Tooltip>
  );
}
