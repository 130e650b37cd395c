import { Box, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatFileSize } from '../../model/fileSize.ts';
import { useFilePage } from '../api/files.ts';
import { FileName } from '../files/FileName.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { Recent, RECENT_COUNT } from './Recent.tsx';

export const useRecentFiles = (): ReturnType<typeof useFilePage> =>
  useFilePage(useWorkspace().id, { page: 1, page_size: RECENT_COUNT });

export function RecentFiles(): ReactNode {
  return (
    <Recent
      title="Recent files"
      all={{ path: '/files', noun: 'files' }}
      whenEmpty="Uploads and the outputs of simulations will appear here."
      query={useRecentFiles()}
      timeOf={(file) => file.uploaded_on}
    >
      {(file) => (
        <>
          <Box flex={1} miw={0}>
            <FileName file={file} />
          </Box>
          <Text size="sm" c="dimmed" flex="none">
            {formatFileSize(file.original_size)}
          </Text>
        </>
      )}
    </Recent>
  );
}
