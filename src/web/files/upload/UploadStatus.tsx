import { Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatFileSize } from '../../../model/fileSize.ts';
import { describeEntry } from './EntryRow.tsx';
import type { Upload } from './queue.ts';
import type { Failure } from './send.ts';

export function FailureText({ failure }: { failure: Failure }): ReactNode {
  return (
    <Text size="xs" role="alert" style={{ overflowWrap: 'anywhere' }}>
      <Text span inherit fw={600} c="var(--mantine-color-error)">
        {failure.title}
      </Text>
      {' · '}
      {failure.message}
    </Text>
  );
}

export function UploadStatus({ upload }: { upload: Upload }): ReactNode {
  const { entry, stage, percent, size, failure } = upload;
  if (failure) return <FailureText failure={failure} />;
  if (stage === 'waiting' || stage === 'cancelled') {
    return (
      <Text size="xs" c="dimmed">
        {stage === 'waiting' ? 'Waiting' : 'Cancelled'} · {describeEntry(entry)}
      </Text>
    );
  }
  const isVerifying = stage === 'sending' && percent === 100;
  const sent = isVerifying ? 'Verifying upload...' : `${percent}% of ${formatFileSize(size)}`;
  return (
    <Group gap="md" wrap="nowrap">
      <Progress
        flex={1}
        size="sm"
        value={percent}
        color={stage === 'preparing' ? 'gray' : undefined}
        transitionDuration={0}
        animated={isVerifying}
        aria-label="Upload progress"
      />
      <Text size="xs" c="dimmed" miw={112} ta="right" style={{ fontVariant: 'tabular-nums' }}>
        {stage === 'preparing' ? 'Preparing...' : sent}
      </Text>
    </Group>
  );
}
