import { Button, Group, List, NativeSelect, Progress, Skeleton, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { getFile } from '../api/files.ts';
import { queryClient } from '../api/queryClient.ts';
import { Dialog } from '../components/Dialog.tsx';
import { LoadFailure } from '../components/LoadFailure.tsx';
import type { LabelledFile } from '../graphs/fileLabels.ts';
import { customGraphsQuery, graphTemplatesQuery } from '../graphs/queries.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { fileAddress, refreshGraphs } from './api.ts';
import { findMapGroups, MAX_LISTED_SOURCES, plotAll, type PlotAllOutcome } from './plotAll.ts';
import { nameOf } from './sourceText.ts';

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

function Outcome({ created, existing, otherCount, problems }: PlotAllOutcome): ReactNode {
  return (
    <Stack gap="xs" role="status">
      <Text size="sm">
        Made {counted(created.length, 'card')}.
        {existing.length > 0 && ` Skipped ${counted(existing.length, 'map')} that already had one.`}
        {otherCount > 0 && ` Left out ${counted(otherCount, 'array')} of another kind.`}
      </Text>
      {problems.length > 0 && (
        <List size="xs" c="dimmed" mah={200} style={{ overflow: 'auto' }}>
          {problems.map((problem) => (
            <List.Item key={problem}>{problem}</List.Item>
          ))}
        </List>
      )}
    </Stack>
  );
}

interface PlotAllDialogProps {
  /** The selected files. */
  files: LabelledFile[];
  onShow: (graphIds: string[]) => void;
  onClose: () => void;
}

export default function PlotAllDialog({ files, onShow, onClose }: PlotAllDialogProps): ReactNode {
  const workspaceId = useWorkspace().id;
  const [fileId, setFileId] = useState(files[0].id);
  const file = fileAddress(workspaceId, fileId);
  const [progress, setProgress] = useState(0);
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);
  const listing = useQuery({
    queryKey: ['sources', file, 'map groups'],
    queryFn: () => findMapGroups(file),
    staleTime: Infinity,
    retry: false,
  });
  const run = useMutation({
    async mutationFn(sources: string[]) {
      const { signal } = (stopper.current = new AbortController());
      setProgress(0);
      // A colleague may have made cards since this page was loaded.
      const [{ graphs: mappedIds }, catalogue, custom] = await Promise.all([
        getFile(file),
        queryClient.fetchQuery(graphTemplatesQuery),
        queryClient.fetchQuery({ ...customGraphsQuery(workspaceId), staleTime: 0 }),
      ]);
      const graphs = [...catalogue, ...custom];
      const others = files.filter(({ id }) => id !== fileId);
      return plotAll({ file, sources, graphs, mappedIds, others, signal, onProgress: setProgress });
    },
    onSettled: () => refreshGraphs(workspaceId),
    meta: { errorTitle: 'The maps could not be plotted' },
  });

  function groups(): ReactNode {
    if (listing.error)
      return (
        <LoadFailure
          title="The file could not be listed"
          error={listing.error}
          onRetry={listing.refetch}
        />
      );
    if (!listing.data) return <Skeleton h={80} role="status" aria-label="Looking for maps" />;
    const { groups: found, isComplete } = listing.data;
    return (
      <>
        <Text size="sm" c="dimmed">
          {found.length > 0
            ? 'Choose a group. Each of its maps gets a card, unless it has one.'
            : 'This file has no array with two axes or more.'}
          {!isComplete &&
            ` Only its first ${MAX_LISTED_SOURCES.toLocaleString('en')} datasets were looked at.`}
        </Text>
        {found.map(([path, sources]) => (
          <Group key={path} wrap="nowrap" justify="space-between">
            <div style={{ minWidth: 0 }}>
              <Text size="sm" fw={500} truncate title={path}>
                {path === '/' ? 'Top of the file' : path}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {counted(sources.length, 'array')}: {sources.map(nameOf).join(', ')}
              </Text>
            </div>
            <Button
              size="xs"
              variant="light"
              flex="none"
              aria-label={`Plot all in ${path}`}
              onClick={() => run.mutate(sources)}
            >
              Plot all
            </Button>
          </Group>
        ))}
      </>
    );
  }

  const shown = run.data ? [...run.data.existing, ...run.data.created] : [];
  return (
    <Dialog title="Plot all maps" size="lg" onClose={onClose}>
      <Stack>
        {run.isPending && (
          <Group wrap="nowrap">
            <Progress flex={1} value={100 * progress} aria-label="Making cards" />
            <Button size="xs" variant="default" onClick={() => stopper.current?.abort()}>
              Stop
            </Button>
          </Group>
        )}
        {run.data && (
          <>
            <Outcome {...run.data} />
            <Group justify="flex-end" gap="sm">
              <Button variant="default" autoFocus onClick={onClose}>
                Done
              </Button>
              <Button
                disabled={shown.length === 0}
                onClick={() => onShow(shown.map(({ id }) => id))}
              >
                Show on the wall
              </Button>
            </Group>
          </>
        )}
        {!run.isPending && !run.data && files.length > 1 && (
          <NativeSelect
            label="File"
            data={files.map(({ id, label }) => ({ value: id, label }))}
            value={fileId}
            onChange={(event) => setFileId(event.currentTarget.value)}
          />
        )}
        {!run.isPending && !run.data && groups()}
      </Stack>
    </Dialog>
  );
}
