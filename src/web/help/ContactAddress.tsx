import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSiteConfig } from '../api/site.ts';

/** The server's contact address as a link, or the words to use where none is set. */
export function ContactAddress(): ReactNode {
  const address = useSiteConfig()?.contact_email;
  if (!address) return "this server's administrator";
  return (
    <Anchor href={`mailto:${address}`} inherit underline="always">
      {address}
    </Anchor>
  );
}
