import { Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatFileSize } from '../../model/fileSize.ts';
import type { Upload } from './useUpload.ts';

export function UploadProgress({ upload: { name, size, percent } }: { upload: Upload }): ReactNode {
  const verifying = percent === 100;
  return (
    <div>
      <Group justify="space-between" wrap="nowrap" mb="sm">
        <Text size="sm" fw={600} truncate>
          {name}
        </Text>
        <Text size="sm" c="dimmed" flex="none">
          {verifying ? 'Verifying upload...' : `${percent}% of ${formatFileSize(size)}`}
        </Text>
      </Group>
      <Progress value={percent} animated={verifying} aria-label="Upload progress" />
    </div>
  );
}
