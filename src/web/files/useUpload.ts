import { create } from 'zustand';
import { formatFileSize } from '../../model/fileSize.ts';
import { getStorage, refreshFiles, uploadFile, type DeviceValues } from '../api/files.ts';
import { notifyError, notifySuccess } from '../api/notifications.ts';
import { queryClient, recheckAccess } from '../api/queryClient.ts';
import { configQuery } from '../api/site.ts';

export interface Upload {
  name: string;
  size: number;
  /** At 100 the server has the whole file, and is verifying it. */
  percent: number;
  abort(): void;
}

/**
 * The upload in progress in each workspace. This store lives outside the page, so that an upload
 * goes on while the user visits other screens.
 */
const useUploads = create<Record<string, Upload | undefined>>(() => ({}));

export function useUpload(workspaceId: string): Upload | undefined {
  return useUploads((uploads) => uploads[workspaceId]);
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

/** Uploads a file, and resolves to whether it was stored. A failure is shown as a notification. */
export async function startUpload(
  workspaceId: string,
  file: File,
  fields: DeviceValues,
): Promise<boolean> {
  const { name, size } = file;
  const controller = new AbortController();
  const show = (fraction: number): void => {
    const percent = Math.floor(100 * fraction);
    useUploads.setState({
      [workspaceId]: { name, size, percent, abort: () => controller.abort() },
    });
  };
  const warnOnLeaving = (event: Event): void => event.preventDefault();

  show(0);
  addEventListener('beforeunload', warnOnLeaving);
  try {
    await checkRoom(workspaceId, size);
    controller.signal.throwIfAborted();
    await uploadFile(workspaceId, file, fields, { signal: controller.signal, onProgress: show });
    notifySuccess(`${name} has been uploaded.`);
    return true;
  } catch (error) {
    recheckAccess(error);
    if (!controller.signal.aborted) notifyError(error);
    return false;
  } finally {
    removeEventListener('beforeunload', warnOnLeaving);
    useUploads.setState({ [workspaceId]: undefined });
    void refreshFiles(workspaceId);
  }
}
