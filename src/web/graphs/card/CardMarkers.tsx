import { ActionIcon, Badge, Tooltip } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../../plot/card/request.ts';
import { retryFailures } from './CardNotices.tsx';

const fileCount = (count: number): string => `${count} ${count === 1 ? 'file' : 'files'}`;

function Listing({ title, lines }: { title: string; lines: string[] }): ReactNode {
  return (
    <>
      <b>{title}</b>
      {lines.map((line, index) => (
        <div key={index}>{line}</div>
      ))}
    </>
  );
}

export function FailureMarker({ failures }: { failures: Failure[] }): ReactNode {
  if (failures.length === 0) return null;
  const title = `Failed to load ${failures.length} file(s)`;
  const lines = [
    ...failures.map(({ fileName, message }) => `${fileName}: ${message}`),
    'Click to try again.',
  ];
  return (
    <Tooltip label={<Listing title={title} lines={lines} />}>
      <ActionIcon variant="subtle" color="red" aria-label={title} onClick={retryFailures}>
        <IconAlertCircle size={20} />
      </ActionIcon>
    </Tooltip>
  );
}

export function UnmappedMarker({ fileNames }: { fileNames: string[] }): ReactNode {
  if (fileNames.length === 0) return null;
  const title = `${fileCount(fileNames.length)} not mapped to this graph`;
  return (
    <Tooltip label={<Listing title={title} lines={fileNames} />}>
      <Badge variant="default" size="sm" mx={4} role="img" aria-label={title} tabIndex={0}>
        {fileNames.length}
      </Badge>
    </Tooltip>
  );
}
