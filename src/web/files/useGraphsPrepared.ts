import { useEffect, useEffectEvent } from 'react';
import { useFileChoices } from '../api/files.ts';
import { useGraphSettings } from '../plots/useGraphSettings.ts';

/**
 * Loads what the graphs need in advance, because most visits to a list of files end in a click on
 * one. A failure is ignored here, and shows when the graphs are opened.
 */
export function useGraphsPrepared(workspaceId: string): void {
  const hasFiles = Boolean(useFileChoices(workspaceId).data?.length);
  const settings = useGraphSettings();
  const prepare = useEffectEvent(async () =>
    (await import('../graphs/prepare.ts')).prepareGraphs(workspaceId, settings),
  );
  useEffect(() => {
    if (hasFiles) prepare().catch(() => undefined);
  }, [hasFiles]);
}
