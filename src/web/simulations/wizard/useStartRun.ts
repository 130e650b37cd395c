import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { NO_PRESET, type Suite } from '../../../model/api/simulations.ts';
import { ApiError } from '../../api/client.ts';
import { notifyError } from '../../api/notifications.ts';
import { createSimulation, followNewRun, suiteFields } from '../../api/simulations.ts';
import type { Draft } from '../input/draft.ts';
import { placeIssues } from '../input/issuePlaces.ts';
import type { Progress } from './progress.ts';

const MAX_ERRORS_SHOWN = 10;

export interface Order {
  suite: Suite;
  input: Draft;
  circuits: string[];
  progress: Progress;
}

function notifyRefusal(error: Error, { input, circuits }: Order): void {
  const items = error instanceof ApiError ? error.errors.slice(0, MAX_ERRORS_SHOWN) : [];
  const lines = items.map(({ attr, detail }) => {
    if (!attr?.startsWith('input.steps')) return attr ? `${attr}: ${detail}` : detail;
    const issue = { path: attr.replace('input.', ''), message: detail };
    return placeIssues([issue], input, circuits)[0].text;
  });
  notifyError(lines.join('\n') || error, 'Error starting simulation');
}

/**
 * Gives the function that starts the run. `onStarted` is called even if the wizard has been left
 * meanwhile.
 */
export function useStartRun(
  workspaceId: string,
  onStarted: () => Promise<void>,
): UseMutationResult<void, Error, Order> {
  return useMutation({
    async mutationFn({ suite, input, progress }: Order) {
      const body = {
        ...suiteFields(suite),
        ...(progress.presetId === NO_PRESET && {
          preset: NO_PRESET,
          input_file: progress.inputFile,
        }),
        name: progress.name,
        parent_id: progress.parentId,
        start_from: progress.start && {
          simulation_id: progress.start.simulation_id,
          step: progress.start.step,
        },
        input,
      };
      void followNewRun(workspaceId, await createSimulation({ workspace_id: workspaceId, body }));
    },
    meta: { showsError: () => true },
    onSuccess: onStarted,
    onError: notifyRefusal,
  });
}
