import { Button, Group, Pagination, Paper, Text, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconFileUpload, IconSearch, IconUpload, IconX } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Plan } from '../../data/shots/entries.ts';
import { DEFAULT_DEVICE_NAME, FORMATS_READ } from '../../model/uploadRules.ts';
import { useFilePage, useStorageUse } from '../api/files.ts';
import { notifyError } from '../api/notifications.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import { PageHeader } from '../components/PageHeader.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import classes from './files.module.css';
import { FileTable } from './FileTable.tsx';
import { StorageAlert, StorageMeter } from './StorageUse.tsx';
import { FileDropzone } from './upload/FileDropzone.tsx';
import { planUpload } from './upload/packingWorker.ts';
import type { Picked } from './upload/pickedFiles.ts';
import { isPending, queueOf } from './upload/queue.ts';
import { QueuePanel } from './upload/QueuePanel.tsx';
import { UploadDialog } from './upload/UploadDialog.tsx';
import { useGraphsPrepared } from './useGraphsPrepared.ts';

const PAGE_SIZE = 10;
const TYPING_MS = 250;
const INFO = `Drop files, a folder or a zip anywhere on this page, or use the button. Click a name to see its graphs. Separatrix reads ${FORMATS_READ}.`;

export default function FilesPage(): ReactNode {
  const { id: workspaceId, abilities, role } = useWorkspace();
  const queue = queueOf(workspaceId);
  const isUploading = useStore(queue.store, ({ uploads }) => uploads.some(isPending));
  useGraphsPrepared(workspaceId);
  const [dialog, setDialog] = useState<{ dropped?: Promise<Plan<File>> }>();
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

  /** One file goes straight to the queue. Anything more is first shown in the dialog. */
  async function uploadDropped(files: Promise<Picked[]>, isOneFile: boolean): Promise<void> {
    if (!abilities.uploadFiles) return notifyError('You have read-only access to this workspace.');
    setView({ page: 1, search });
    const dropped = planUpload(files);
    if (!isOneFile) return setDialog({ dropped });
    const { entries } = await dropped;
    if (entries.length > 1) setDialog({ dropped });
    else queue.add(entries, { device_name: DEFAULT_DEVICE_NAME });
  }

  function abortAll(): void {
    const pending = queue.store.getState().uploads.filter(isPending);
    queue.cancel(pending.map(({ id }) => id));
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
          ? 'Drop files, a folder or a zip here, or click the button above to upload.'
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
        variant={isUploading ? 'default' : 'filled'}
        leftSection={isUploading ? <IconX size={18} /> : <IconUpload size={18} />}
        disabled={!abilities.uploadFiles}
        onClick={isUploading ? abortAll : () => setDialog({})}
      >
        {isUploading ? 'Abort upload' : 'Upload file'}
      </Button>
    </>
  );

  return (
    <>
      <FileDropzone
        unstyled
        className={classes.list}
        onFiles={(files, isOneFile) => void uploadDropped(files, isOneFile).catch(notifyError)}
      >
        <PageHeader title="Files" info={INFO} actions={actions} />
        {storage && <StorageAlert use={storage} isOwner={role === 'OWNER'} />}
        <QueuePanel queue={queue} onAdd={() => setDialog({})} />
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
      {dialog && (
        <UploadDialog queue={queue} dropped={dialog.dropped} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
