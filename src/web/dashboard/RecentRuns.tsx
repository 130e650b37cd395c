import { Anchor, Group, Paper, Skeleton, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useSimulationPage } from '../api/simulations.ts';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { graphsPath } from '../files/FileName.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { StatusBadge } from '../simulations/list/StatusBadge.tsx';

const SHOWN = 5;

export function RecentRuns(): ReactNode {
  const { data, error } = useSimulationPage(useWorkspace().id, 1, SHOWN);
  return (
    <Paper component="section" aria-label="Recent runs" withBorder p="lg" pb="md">
      <Group justify="space-between" mb="sm">
        <Title order={2} size="h4">
          Recent runs
        </Title>
        {data && data.count > SHOWN && (
          <Anchor component={Link} href="/simulations" size="sm">
            All {data.count} simulations
          </Anchor>
        )}
      </Group>
      <ErrorAlert error={error} />
      {!data && !error && <Skeleton h={22} />}
      {data?.count === 0 && (
        <Text size="sm" c="dimmed">
          Simulations will appear here.
        </Text>
      )}
      {data?.results.map((run) => (
        <Group
          key={run.id}
          wrap="nowrap"
          py={10}
          style={{ borderTop: '1px solid var(--app-line)' }}
        >
          <Anchor
            component={Link}
            href={run.file ? graphsPath(run.file) : '/simulations'}
            size="sm"
            fw={500}
            mr="auto"
            truncate
          >
            {run.digital_twin.name} · {run.preset.name}
          </Anchor>
          <StatusBadge simulation={run} />
          <Text size="sm" c="dimmed" miw={170} ta="right" visibleFrom="xs">
            <Timestamp time={run.created_at} />
          </Text>
        </Group>
      ))}
    </Paper>
  );
}
