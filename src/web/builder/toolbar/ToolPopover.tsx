import { ActionIcon, Popover, Stack, Text, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  icon: Icon;
  /** Whether the tool's subject is in the drawing now. */
  active?: boolean;
  width?: number;
  children: ReactNode;
}

export function ToolPopover({
  label,
  icon: Glyph,
  active,
  width = 320,
  children,
}: Props): ReactNode {
  return (
    <Popover width={width} position="bottom" trapFocus returnFocus>
      <Tooltip label={label} openDelay={400}>
        <Popover.Target>
          <ActionIcon
            variant={active ? 'light' : 'subtle'}
            color={active ? undefined : 'gray'}
            aria-label={label}
          >
            <Glyph size={17} stroke={1.75} />
          </ActionIcon>
        </Popover.Target>
      </Tooltip>
      <Popover.Dropdown maw="94vw">
        <Stack gap="sm">
          <Text fw={600} size="sm">
            {label}
          </Text>
          {children}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
