import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { EXPECTED_USER_HEADER } from '../../model/accountRules.ts';
import type { DataFile, FilePage, StorageUse } from '../../model/api/files.ts';
import type { DeviceField } from '../../model/uploadRules.ts';
import { ApiError, apiUrl, endpoint, expectedUser, requireParameters } from './client.ts';
import { queryClient } from './queryClient.ts';

const PICKER_PAGE_SIZE = 1000;
const FILES = '/workspaces/:workspace_id/files/';

interface Paging {
  page: number;
  page_size: number;
  search?: string;
}

const listFiles = endpoint<FilePage, { workspace_id: string } & Paging>('listFiles', 'GET', FILES);
export const deleteFile = endpoint<void, { workspace_id: string; file_id: string }>(
  'deleteFile',
  'DELETE',
  `${FILES}:file_id/`,
);

export const getStorage = endpoint<StorageUse, { workspace_id: string }>(
  'getStorage',
  'GET',
  '/workspaces/:workspace_id/storage/',
);

/** Its key is among those of the files, so it is refreshed with them. */
export function useStorageUse(workspaceId: string, enabled: boolean): UseQueryResult<StorageUse> {
  return useQuery({
    queryKey: ['files', workspaceId, 'storage'],
    queryFn: () => getStorage({ workspace_id: workspaceId }),
    enabled,
  });
}

/** The previous page stays on show while the next one loads. */
export function useFilePage(workspaceId: string, paging: Paging): UseQueryResult<FilePage> {
  return useQuery({
    queryKey: ['files', workspaceId, paging],
    queryFn: () => listFiles({ workspace_id: workspaceId, ...paging }),
    placeholderData: keepPreviousData,
  });
}

/** The newest 1000 files, for pickers. */
export function useFileChoices(workspaceId: string): UseQueryResult<DataFile[]> {
  return useQuery({
    queryKey: ['files', workspaceId, 'choices'],
    queryFn: async () =>
      (await listFiles({ workspace_id: workspaceId, page: 1, page_size: PICKER_PAGE_SIZE }))
        .results,
    refetchOnWindowFocus: true,
  });
}

export function refreshFiles(workspaceId: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['files', workspaceId] });
}

export function downloadUrl(workspaceId: string, fileId: string): string {
  return apiUrl(`/workspaces/${workspaceId}/files/${fileId}/download/`);
}

export type DeviceValues = Partial<Record<DeviceField, string>>;

/** Uses XMLHttpRequest, since fetch reports no upload progress. */
export function uploadFile(
  workspaceId: string,
  file: File,
  fields: DeviceValues,
  { signal, onProgress }: { signal: AbortSignal; onProgress: (fraction: number) => void },
): Promise<DataFile> {
  return new Promise((resolve, reject) => {
    requireParameters('uploadFile', {
      workspace_id: workspaceId,
      original_file: file,
      device_name: fields.device_name,
    });
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    form.set('original_file', file);

    const call = new XMLHttpRequest();
    call.open('POST', apiUrl(`/workspaces/${workspaceId}/files/`));
    call.setRequestHeader(EXPECTED_USER_HEADER, expectedUser() ?? '');
    call.responseType = 'json';
    call.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    call.onloadend = () => {
      if (call.status === 201) resolve(call.response);
      else reject(signal.aborted ? signal.reason : new ApiError(call.status, call.response));
    };
    signal.addEventListener('abort', () => call.abort());
    call.send(form);
  });
}
