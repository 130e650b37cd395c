import { Anchor, Box, Group, Paper, Skeleton, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { formatFileSize } from '../../model/fileSize.ts';
import { useFilePage } from '../api/files.ts';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { FileName } from '../files/FileName.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';

const SHOWN = 5;

export const useRecentFiles = (): ReturnType<typeof useFilePage> =>
  useFilePage(useWorkspace().id, { page: 1, page_size: SHOWN });

export function RecentFiles(): ReactNode {
  const { data, error } = useRecentFiles();
  return (
    <Paper component="section" aria-label="Recent files" withBorder p="lg" pb="md">
      <Group justify="space-between" mb="sm">
        <Title order={2} size="h4">
          Recent files
        </Title>
        {data && data.count > SHOWN && (
          <Anchor component={Link} href="/files" size="sm">
            All {data.count} files
          </Anchor>
        )}
      </Group>
      <ErrorAlert error={error} />
      {!data && !error && <Skeleton h={22} />}
      {data?.count === 0 && (
        <Text size="sm" c="dimmed">
          Uploads and the outputs of simulations will appear here.
        </Text>
      )}
      {data?.results.map((file) => (
        <Group
          key={file.id}
          wrap="nowrap"
          py={10}
          style={{ borderTop: '1px solid var(--app-line)' }}
        >
          <Box flex={1} miw={0}>
            <FileName file={file} />
          </Box>
          <Text size="sm" c="dimmed" flex="none">
            {formatFileSize(file.original_size)}
          </Text>
          <Text size="sm" c="dimmed" miw={170} ta="right" visibleFrom="xs">
            <Timestamp time={file.uploaded_on} />
          </Text>
        </Group>
      ))}
    </Paper>
  );
}
