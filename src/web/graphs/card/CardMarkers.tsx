import { ActionIcon, Badge, Tooltip } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../../plot/card/request.ts';
import type { LabelledFile } from '../fileLabels.ts';
import { cocosText } from '../view/conventions.ts';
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

export function UnmappedMarker({
  files,
  graphId,
}: {
  files: LabelledFile[];
  graphId: string;
}): ReactNode {
  if (files.length === 0) return null;
  const title = `${fileCount(files.length)} not mapped to this graph`;
  const lines = files.map(({ label, doubts }) => [label, doubts[graphId] ?? []].flat().join(': '));
  return (
    <Tooltip label={<Listing title={title} lines={lines} />}>
      <Badge variant="default" size="sm" mx={4} role="img" aria-label={title} tabIndex={0}>
        {files.length}
      </Badge>
    </Tooltip>
  );
}

export function ConventionMarker({ files }: { files: LabelledFile[] }): ReactNode {
  if (!files.some(({ convention }) => convention)) return null;
  const texts = files.map(({ convention }) => (convention ? cocosText(convention) : 'unknown'));
  const lines = files.map(({ label }, i) => `${label}: ${texts[i]}`);
  const isShared = new Set(texts).size === 1;
  return (
    <Tooltip label={<Listing title="Sign convention" lines={lines} />}>
      <Badge
        variant="default"
        size="sm"
        tt="none"
        flex="none"
        role="img"
        aria-label={lines.join('. ')}
        tabIndex={0}
      >
        {isShared ? texts[0] : 'COCOS'}
      </Badge>
    </Tooltip>
  );
}
