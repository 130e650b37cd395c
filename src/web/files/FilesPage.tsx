import { Button, Group, Pagination, Paper, Text, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconFileUpload, IconSearch, IconUpload, IconX } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { DEFAULT_DEVICE_NAME } from '../../model/uploadRules.ts';
import { useFilePage, useStorageUse } from '../api/files.ts';
import { notifyError } from '../api/notifications.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import { PageHeader } from '../components/PageHeader.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { FileDropzone } from './FileDropzone.tsx';
import classes from './files.module.css';
import { FileTable } from './FileTable.tsx';
import { StorageAlert, StorageMeter } from './StorageUse.tsx';
import { UploadDialog } from './UploadDialog.tsx';
import { UploadProgress } from './UploadProgress.tsx';
import { useGraphsPrepared } from './useGraphsPrepared.ts';
import { startUpload, useUpload } from './useUpload.ts';

const PAGE_SIZE = 10;
const TYPING_MS = 250;
const INFO =
  'Drop an HDF5 file anywhere on this page to upload it, or use the button to describe it too. Click a name to see its graphs.';

export default function FilesPage(): ReactNode {
  const { id: workspaceId, abilities, role } = useWorkspace();
  const upload = useUpload(workspaceId);
  useGraphsPrepared(workspaceId);
  const [describing, setDescribing] = useState(false);
  const [{ page, search }, setView] = useState({ page: 1, search: '' });
  const searchFor = useDebouncedCallback(
    (text: string) => setView({ page: 1, search: text.trim() }),
    TYPING_MS,
  );
  const { data, error, refetch } = useFilePage(workspaceId, { page, page_size: PAGE_SIZE, search });
  const storage = useStorageUse(workspaceId, abilities.uploadFiles).data;
  const pages = Math.max(1, Math.ceil((data?.count ?? Infinity) / PAGE_SIZE));
  // The last file of the last page was deleted.
  if (page > pages) setView({ page: pages, search });

  function uploadDropped(file: File): void {
    if (!abilities.uploadFiles) return notifyError('You have read-only access to this workspace.');
    if (upload) return notifyError('Wait for the present upload to finish.');
    setView({ page: 1, search });
    void startUpload(workspaceId, file, { device_name: DEFAULT_DEVICE_NAME });
  }

  function list(): ReactNode {
    if (error)
      return <LoadFailure title="The files could not be loaded" error={error} onRetry={refetch} />;
    if (!data) return <Loading height={240} />;
    if (data.count > 0) return <FileTable files={data.results} />;
    if (search) {
      return (
        <EmptyState icon={IconSearch} title="Nothing found">
          No file has all of these words in its name or its details.
        </EmptyState>
      );
    }
    return (
      <EmptyState icon={IconFileUpload} title="No files yet">
        {abilities.uploadFiles
          ? 'Drop an HDF5 file here or click the button above to upload.'
          : 'Files that the owner or an editor uploads will appear here.'}
      </EmptyState>
    );
  }

  const actions = (
    <>
      <TextInput
        type="search"
        placeholder="Search files"
        aria-label="Search files"
        maxLength={200}
        w={{ base: 180, sm: 260 }}
        leftSection={<IconSearch size={16} />}
        onChange={(event) => searchFor(event.currentTarget.value)}
      />
      <Button
        variant={upload ? 'default' : 'filled'}
        leftSection={upload ? <IconX size={18} /> : <IconUpload size={18} />}
        disabled={!abilities.uploadFiles}
        onClick={upload?.abort ?? (() => setDescribing(true))}
      >
        {upload ? 'Abort upload' : 'Upload file'}
      </Button>
    </>
  );

  return (
    <>
      <FileDropzone
        unstyled
        activateOnClick={false}
        activateOnKeyboard={false}
        className={classes.list}
        onFile={uploadDropped}
      >
        <PageHeader title="Files" info={INFO} actions={actions} />
        {storage && <StorageAlert use={storage} isOwner={role === 'OWNER'} />}
        {upload && !describing && (
          <Paper withBorder p="md" mb="md">
            <UploadProgress upload={upload} />
          </Paper>
        )}
        <Paper withBorder style={{ overflow: 'hidden' }}>
          {list()}
        </Paper>
        <Group justify="space-between" mt="md">
          <Group gap="lg">
            {data && data.count > 0 && (
              <Text size="sm" c="dimmed">
                {data.count} {data.count === 1 ? 'file' : 'files'}
              </Text>
            )}
            {data && storage && <StorageMeter use={storage} isOwner={role === 'OWNER'} />}
          </Group>
          {data && data.count > 0 && (
            <Pagination
              total={pages}
              value={page}
              onChange={(next) => setView({ page: next, search })}
              getControlProps={(control) => ({ 'aria-label': `Go to ${control} page` })}
            />
          )}
        </Group>
      </FileDropzone>
      {describing && <UploadDialog onClose={() => setDescribing(false)} />}
    </>
  );
}
