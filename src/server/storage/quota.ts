/** An account's quota covers all that is stored in the workspaces that it owns. */
import { sql } from 'kysely';
import { formatFileSize } from '../../model/fileSize.ts';
import type { Database } from '../db/database.ts';
import type { WorkspaceRow } from '../db/tables.ts';
import { refusal, type ApiError } from '../http/errors.ts';
import type { Core } from '../core.ts';

/** A notebook, a scenario or a view that exists can be saved this far past the quota, so that no edit is lost to it. */
export const SAVING_ALLOWANCE_BYTES = 64 * 2 ** 20;

/** Sums the bytes of files, notebooks, drawn twins, scenarios, sweeps, shared views and listed runs' inputs for each workspace of an owner. */
export async function usageOf(db: Database, ownerId: string): Promise<Map<string, number>> {
  const { rows } = await sql<{ id: string; bytes: number | string }>`
    select w.id,
      (select coalesce(sum(original_size), 0) from files where workspace_id = w.id)
      + (select coalesce(sum(octet_length(content)), 0) from notebooks where workspace_id = w.id)
      + (select coalesce(sum(octet_length(replica)), 0) from drawn_twins where workspace_id = w.id)
      + (select coalesce(sum(octet_length(content)), 0) from scenarios where workspace_id = w.id)
      + (select coalesce(sum(octet_length(base)), 0) from sweeps where workspace_id = w.id)
      + (select coalesce(sum(octet_length(query) + octet_length(layout)
           + coalesce(octet_length(thumbnail), 0)), 0)
         from saved_views where workspace_id = w.id and user_id is null)
      + (select coalesce(sum(coalesce(input_object_bytes, octet_length(input))
           + coalesce(octet_length(history), 0) + coalesce(octet_length(steps), 0)), 0)
         from simulations join simulation_inputs on simulation_id = simulations.id
         where workspace_id = w.id and listed = 1) as bytes
    from workspaces w where owner_id = ${ownerId}`.execute(db);
  return new Map(rows.map(({ id, bytes }) => [id, Number(bytes)]));
}

export const totalOf = (usage: Map<string, number>): number =>
  [...usage.values()].reduce((sum, bytes) => sum + bytes, 0);

type Stores = Pick<Core, 'db' | 'settings'>;
type Owned = Pick<WorkspaceRow, 'owner_id'>;

/** Returns how many bytes the workspace's owner may still store. Past the quota, this is negative. */
export async function quotaLeft({ db, settings }: Stores, { owner_id }: Owned): Promise<number> {
  return settings.quotaBytes - totalOf(await usageOf(db, owner_id));
}

export function quotaExceeded({ settings }: Stores, leftBytes: number): ApiError {
  const left = leftBytes > 0 ? `only ${formatFileSize(leftBytes)}` : 'nothing';
  return refusal(
    413,
    'quota_exceeded',
    `The workspace's owner has ${left} left of a storage quota of ${formatFileSize(settings.quotaBytes)}. Delete files to make room.`,
  );
}

export async function assertQuota(stores: Stores, workspace: Owned, bytes: number): Promise<void> {
  const left = await quotaLeft(stores, workspace);
  if (bytes > left) throw quotaExceeded(stores, left);
}
