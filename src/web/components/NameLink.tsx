import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

/** The name in a table's row, which opens what it names. A long one wraps. */
export function NameLink({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Anchor component={Link} href={href} size="sm" fw={500} style={{ overflowWrap: 'anywhere' }}>
      {children}
    </Anchor>
  );
}
