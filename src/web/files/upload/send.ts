import { formatFileSize } from '../../../model/fileSize.ts';
import { sizeOfEntry, type Entry } from '../../../data/shots/entries.ts';
import { ApiError } from '../../api/client.ts';
import { getStorage, uploadFile, type DeviceValues } from '../../api/files.ts';
import { queryClient } from '../../api/queryClient.ts';
import { configQuery } from '../../api/site.ts';
import { contentOf } from './packingWorker.ts';

export interface Failure {
  title: string;
  message: string;
}

const UNSUPPORTED = 'Unsupported file type';

export function failureOf(error: unknown): Failure {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof ApiError && error.errors[0]?.code === 'unsupported_file_type') {
    return { title: UNSUPPORTED, message: message.replace(`${UNSUPPORTED}. `, '') };
  }
  return { title: 'Error', message };
}

/** A browser sends the whole file before it reads a refusal, so the limits are checked first. */
async function checkRoom(workspaceId: string, size: number): Promise<void> {
  const limit = (await queryClient.ensureQueryData(configQuery)).max_upload_bytes;
  if (size > limit) {
    throw new Error(`The file is larger than this server's limit of ${formatFileSize(limit)}.`);
  }
  const use = await getStorage({ workspace_id: workspaceId });
  if (use.disk_full) throw new Error("The server's disk is full.");
  const left = use.quota_bytes - use.used_bytes;
  if (size > left) {
    const rest = left > 0 ? `only ${formatFileSize(left)}` : 'nothing';
    throw new Error(
      `The file needs ${formatFileSize(size)}, but ${rest} is left of the storage quota. Delete files to make room.`,
    );
  }
}

/** Packs an entry if it needs that, and uploads it. */
export async function sendEntry(
  workspaceId: string,
  { entry, fields }: { entry: Entry<File>; fields: DeviceValues },
  signal: AbortSignal,
  onProgress: (stage: 'preparing' | 'sending', fraction: number) => void,
): Promise<void> {
  await checkRoom(workspaceId, sizeOfEntry(entry));
  signal.throwIfAborted();
  let isPacked = false;
  const file = await contentOf(entry, {
    signal,
    // The worker's last report can come after its answer.
    onProgress: (fraction) => isPacked || onProgress('preparing', fraction),
  }).finally(() => (isPacked = true));
  signal.throwIfAborted();
  await uploadFile(workspaceId, file, fields, {
    signal,
    onProgress: (fraction) => onProgress('sending', fraction),
  });
}
