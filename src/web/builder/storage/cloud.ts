import { queryOptions } from '@tanstack/react-query';
import { hasStatus } from '../../api/client.ts';
import { queryClient } from '../../api/queryClient.ts';
import { getSavedReplicas, saveReplicas } from '../../api/replicas.ts';

export interface SavedReplica {
  name: string;
  data: unknown;
}

const MAX_ATTEMPTS = 8;

async function readSaved(): Promise<{ replicas: SavedReplica[]; tag: string }> {
  const { reply, headers } = await getSavedReplicas.withHeaders();
  return {
    replicas: reply.persistence ? JSON.parse(reply.persistence) : [],
    tag: headers.get('etag')!,
  };
}

export const savedReplicasQuery = queryOptions({
  queryKey: ['saved replicas'],
  queryFn: async () => (await readSaved()).replicas,
  gcTime: 0,
});

/** The list is one document, so a change is made again on whatever another tab saved meanwhile. */
async function changeSaved(
  change: (replicas: SavedReplica[]) => SavedReplica[],
  attempt = 1,
): Promise<void> {
  const { replicas, tag } = await readSaved();
  try {
    const body = { persistence: JSON.stringify(change(replicas)) };
    await saveReplicas({ body }, { headers: { 'if-match': tag } });
  } catch (error) {
    if (hasStatus(error, 412) && attempt < MAX_ATTEMPTS) return changeSaved(change, attempt + 1);
    throw error;
  }
  await queryClient.invalidateQueries(savedReplicasQuery);
}

const without = (replicas: SavedReplica[], name: string): SavedReplica[] =>
  replicas.filter((replica) => replica.name !== name);

export const saveToCloud = (saved: SavedReplica): Promise<void> =>
  changeSaved((replicas) => [...without(replicas, saved.name), saved]);

export const deleteFromCloud = (name: string): Promise<void> =>
  changeSaved((replicas) => without(replicas, name));
