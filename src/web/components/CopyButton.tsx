import { Button, type ButtonProps } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';

/**
 * Copies text without the Clipboard API. Pages on plain HTTP lack that, and labs use plain HTTP
 * inside their networks.
 */
function copyText(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isCopied;
}

interface Props extends ButtonProps {
  /** What is copied, for screen readers. */
  label: string;
  text: string;
  confirmationMs: number;
}

export function CopyButton({ label, text, confirmationMs, ...look }: Props): ReactNode {
  const [copied, setCopied] = useState(false);
  const reset = useTimeout(() => setCopied(false), confirmationMs);
  const word = copied ? 'Copied' : 'Copy';
  return (
    <Button
      variant="default"
      aria-label={`${word} ${label}`}
      leftSection={copied ? <IconCheck size="1.15em" /> : <IconCopy size="1.15em" />}
      disabled={!text}
      onClick={() => {
        setCopied(copyText(text));
        reset.clear();
        reset.start();
      }}
      {...look}
    >
      {word}
    </Button>
  );
}
