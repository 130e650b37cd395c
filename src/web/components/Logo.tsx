import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import logo from '../theme/logo.svg';

/** @param compact Leaves the name out on narrow screens. */
export function Logo({ compact }: { compact?: boolean }): ReactNode {
  return (
    <Group component="span" gap={10} wrap="nowrap">
      <img src={logo} width={32} height={32} alt="" />
      <Text span ff="heading" fw={700} size="xl" visibleFrom={compact ? 'md' : undefined}>
        Separatrix
      </Text>
    </Group>
  );
}
