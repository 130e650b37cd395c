import { Anchor, Group, Paper, Skeleton, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { Timestamp } from '../components/Timestamp.tsx';

export const RECENT_COUNT = 5;

interface Props<Item> {
  title: string;
  /** The screen that lists all the items, and the plural noun for them. */
  all: { path: string; noun: string };
  whenEmpty: string;
  query: { data?: { count: number; results: Item[] }; error: Error | null };
  timeOf: (item: Item) => string;
  children: (item: Item) => ReactNode;
}

export function Recent<Item extends { id: string }>({
  title,
  all,
  whenEmpty,
  query: { data, error },
  timeOf,
  children,
}: Props<Item>): ReactNode {
  return (
    <Paper component="section" aria-label={title} withBorder p="lg" pb="md">
      <Group justify="space-between" mb="sm">
        <Title order={2} size="h4">
          {title}
        </Title>
        {data && data.count > RECENT_COUNT && (
          <Anchor component={Link} href={all.path} size="sm">
            All {data.count} {all.noun}
          </Anchor>
        )}
      </Group>
      <ErrorAlert error={error} />
      {!data && !error && <Skeleton h={22} />}
      {data?.count === 0 && (
        <Text size="sm" c="dimmed">
          {whenEmpty}
        </Text>
      )}
      {data?.results.map((item) => (
        <Group
          key={item.id}
          wrap="nowrap"
          py={10}
          style={{ borderTop: '1px solid var(--app-line)' }}
        >
          {children(item)}
          <Text size="sm" c="dimmed" miw={170} ta="right" visibleFrom="xs">
            <Timestamp time={timeOf(item)} />
          </Text>
        </Group>
      ))}
    </Paper>
  );
}
