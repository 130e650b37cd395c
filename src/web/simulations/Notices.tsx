import { Alert, List } from '@mantine/core';
import type { ReactNode } from 'react';

export function Notices({
  title,
  color,
  lines,
}: {
  title: string;
  color: string;
  lines: string[];
}): ReactNode {
  return (
    lines.length > 0 && (
      <Alert color={color} title={title} p="sm">
        <List
          size="sm"
          pl={0}
          mah={200}
          tabIndex={0}
          listStyleType="none"
          style={{ overflowY: 'auto' }}
        >
          {[...new Set(lines)].map((line) => (
            <List.Item key={line}>{line}</List.Item>
          ))}
        </List>
      </Alert>
    )
  );
}
