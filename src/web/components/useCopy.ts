import { useTimeout } from '@mantine/hooks';
import { useState } from 'react';

/** Copies without the Clipboard API, which plain HTTP lacks; labs use that inside their networks. */
export function useCopy(confirmationMs: number): [copied: boolean, copy: (text: string) => void] {
  const [copied, setCopied] = useState(false);
  const reset = useTimeout(() => setCopied(false), confirmationMs);

  function copy(text: string): void {
    const fill = (event: ClipboardEvent): void => {
      event.preventDefault();
      event.clipboardData?.setData('text/plain', text);
    };
    document.addEventListener('copy', fill);
    setCopied(document.execCommand('copy'));
    document.removeEventListener('copy', fill);
    reset.clear();
    reset.start();
  }

  return [copied, copy];
}
