/** Works out how large one upload may be, from the server's limit and the owner's quota. */
import type { FastifyRequest } from 'fastify';
import { formatFileSize } from '../../model/fileSize.ts';
import type { WorkspaceRow } from '../db/tables.ts';
import { refusal, type ApiError } from '../http/errors.ts';
import type { Core } from '../core.ts';
import { quotaExceeded, quotaLeft } from '../storage/quota.ts';
import { Tally } from '../tally.ts';

export interface Allowance {
  maxBytes: number;
  /** Makes the refusal, which names the limit that `maxBytes` comes from. */
  tooLarge(): ApiError;
}

/**
 * A request may exceed its file's size by this much, for the text fields and the multipart framing.
 */
const FORM_OVERHEAD_BYTES = 1024 * 1024;

/** The bytes of the uploads that are arriving, by the owner of their workspace. */
const arriving = new Tally();

/**
 * Calls `receive` with the allowance of an upload, or refuses at once a request that announces too
 * much. Uploads that arrive together share what is left of the quota.
 */
export async function withinAllowance<T>(
  { headers }: FastifyRequest,
  workspace: WorkspaceRow,
  core: Core,
  receive: (allowance: Allowance) => Promise<T>,
): Promise<T> {
  const limit = core.settings.maxUploadBytes;
  const left = (await quotaLeft(core, workspace)) - arriving.of(workspace.owner_id);
  if (left <= 0) throw quotaExceeded(core, left);
  const detail = `The file is larger than this server's limit of ${formatFileSize(limit)}.`;
  const allowance: Allowance =
    left < limit
      ? { maxBytes: left, tooLarge: () => quotaExceeded(core, left) }
      : { maxBytes: limit, tooLarge: () => refusal(413, 'too_large', detail) };
  const announced = Number(headers['content-length'] ?? 0);
  if (announced > allowance.maxBytes + FORM_OVERHEAD_BYTES) throw allowance.tooLarge();
  core.disk.assertRoom(announced);
  return arriving.during(workspace.owner_id, announced, () => receive(allowance));
}
