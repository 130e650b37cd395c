import { Button, Group, Paper, Text } from '@mantine/core';
import { IconRefresh, IconX } from '@tabler/icons-react';
import { memo, useEffect, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { IconButton } from '../../components/IconButton.tsx';
import { EntryRow } from './EntryRow.tsx';
import { isPending, type Upload, type UploadQueue } from './queue.ts';
import { RowList } from './RowList.tsx';
import { UploadStatus } from './UploadStatus.tsx';
import classes from './upload.module.css';

const QueueRow = memo(function QueueRow({ upload, queue }: { upload: Upload; queue: UploadQueue }) {
  const { id, entry } = upload;
  // The first button cancels and then retries, so it keeps the focus.
  const actions = (
    <>
      <IconButton
        label={`${isPending(upload) ? 'Cancel' : 'Retry'} ${entry.name}`}
        icon={isPending(upload) ? IconX : IconRefresh}
        onClick={() => (isPending(upload) ? queue.cancel([id]) : queue.retry([id]))}
      />
      {!isPending(upload) && (
        <IconButton
          label={`Dismiss ${entry.name}`}
          icon={IconX}
          onClick={() => queue.dismiss([id])}
        />
      )}
    </>
  );
  return (
    <EntryRow entry={entry} hasFailed={upload.stage === 'failed'} actions={actions}>
      <UploadStatus upload={upload} />
    </EntryRow>
  );
});

function summaryOf(uploads: Upload[], storedCount: number): string {
  const counts = {
    uploaded: storedCount,
    'to go': uploads.filter(isPending).length,
    failed: uploads.filter(({ stage }) => stage === 'failed').length,
    cancelled: uploads.filter(({ stage }) => stage === 'cancelled').length,
  };
  return Object.entries(counts)
    .flatMap(([word, count]) => (count > 0 ? `${count.toLocaleString('en-US')} ${word}` : []))
    .join(' · ');
}

/** Lists the uploads that are not stored yet. */
export function QueuePanel({ queue, onAdd }: { queue: UploadQueue; onAdd: () => void }): ReactNode {
  const { uploads, storedCount } = useStore(queue.store);
  useEffect(() => queue.show(), [queue]);
  if (uploads.length === 0) return null;
  const stopped = uploads.filter((upload) => !isPending(upload)).map(({ id }) => id);
  const isBusy = stopped.length < uploads.length;

  return (
    <Paper component="section" aria-label="Uploads" withBorder mb="md" className={classes.panel}>
      <Group justify="space-between" gap="sm" className={classes.heading}>
        <Text size="sm">
          <b>Uploads</b>
          <Text span inherit c="dimmed" ml="sm">
            {summaryOf(uploads, storedCount)}
          </Text>
        </Text>
        <Group gap="xs">
          {stopped.length > 1 && (
            <>
              <Button variant="subtle" size="compact-sm" onClick={() => queue.retry(stopped)}>
                Retry all
              </Button>
              <Button variant="subtle" size="compact-sm" onClick={() => queue.dismiss(stopped)}>
                Dismiss all
              </Button>
            </>
          )}
          {isBusy && (
            <Button variant="subtle" size="compact-sm" onClick={onAdd}>
              Add files
            </Button>
          )}
        </Group>
      </Group>
      <RowList label="Uploads" items={uploads} keyOf={({ id }) => id} maxHeight={290}>
        {(upload) => <QueueRow upload={upload} queue={queue} />}
      </RowList>
    </Paper>
  );
}
