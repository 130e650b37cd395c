import { Anchor, Group, Paper, Title } from '@mantine/core';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { useSavedViews } from '../api/views.ts';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';

const ViewTiles = lazy(() => import('./ViewTiles.tsx'));

const FIRST_COUNT = 8;

/** The section is left out until there is a view to list. */
export function SavedViews(): ReactNode {
  const { data: views = [], error } = useSavedViews(useWorkspace().id);
  const [showsAll, setShowsAll] = useState(false);
  if (views.length === 0 && !error) return null;
  return (
    <Suspense>
      <Paper component="section" aria-label="Saved views" withBorder p="lg">
        <Group justify="space-between" mb="sm">
          <Title order={2} size="h4">
            Saved views
          </Title>
          {views.length > FIRST_COUNT && (
            <Anchor component="button" size="sm" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? 'Show fewer' : `All ${views.length} views`}
            </Anchor>
          )}
        </Group>
        <ErrorAlert error={error} />
        {views.length > 0 && <ViewTiles views={showsAll ? views : views.slice(0, FIRST_COUNT)} />}
      </Paper>
    </Suspense>
  );
}
