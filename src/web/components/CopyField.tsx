import { Button, Group, TextInput } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { useRef, useState, type ReactNode } from 'react';

const CONFIRMATION_MS = 2000;

export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const reset = useTimeout(() => setCopied(false), CONFIRMATION_MS);

  function copy(): void {
    input.current?.select();
    // The Clipboard API does not exist on plain HTTP, which labs use inside their own networks.
    setCopied(document.execCommand('copy'));
    reset.clear();
    reset.start();
  }

  return (
    <Group gap="sm" align="end" wrap="nowrap">
      <TextInput
        ref={input}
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
        onClick={copy}
      >
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </Group>
  );
}
