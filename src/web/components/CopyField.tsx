import { Group, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { CopyButton } from './CopyButton.tsx';

const CONFIRMATION_MS = 2000;

export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <Group gap="sm" align="end" wrap="nowrap">
      <TextInput
        label={label}
        value={value}
        readOnly
        flex={1}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        onFocus={(event) => event.currentTarget.select()}
      />
      <CopyButton label={label} text={value} confirmationMs={CONFIRMATION_MS} w={112} />
    </Group>
  );
}
