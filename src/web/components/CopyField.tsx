import { Button, Group, TextInput } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useCopy } from './useCopy.ts';

const CONFIRMATION_MS = 2000;

export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  const [copied, copy] = useCopy(CONFIRMATION_MS);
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
      <Button
        variant="default"
        w={112}
        aria-label={`${copied ? 'Copied' : 'Copy'} ${label}`}
        leftSection={copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
        onClick={() => copy(value)}
      >
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </Group>
  );
}
