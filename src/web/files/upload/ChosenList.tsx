import { Checkbox, Group, Paper, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatFileSize } from '../../../model/fileSize.ts';
import { canSeparate, sizeOfEntry } from '../../../data/shots/entries.ts';
import { nameOf } from '../../../data/shots/paths.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { countOf, describeEntry, EntryRow } from './EntryRow.tsx';
import type { Upload } from './queue.ts';
import { RowList } from './RowList.tsx';
import { FailureText, UploadStatus } from './UploadStatus.tsx';
import { entriesOf, type Choice, type Chosen } from './useChoice.ts';
import classes from './upload.module.css';

const MAX_NAMED_NOTES = 3;

function summaryOf({ chosen, leftOut }: Choice): string {
  const entries = entriesOf(chosen);
  const size = formatFileSize(entries.reduce((sum, entry) => sum + sizeOfEntry(entry), 0));
  const total = `${countOf(entries.length, 'entry', 'entries')}, ${size}.`;
  if (leftOut.length === 0) return total;
  const named = leftOut.slice(0, MAX_NAMED_NOTES).map(nameOf).join(', ');
  const more = leftOut.length - MAX_NAMED_NOTES;
  return `${total} Left out: ${named}${more > 0 ? ` and ${more} more` : ''}.`;
}

/** Shows what will be uploaded. `upload` is the only entry, while it is being sent. */
export function ChosenList({ choice, upload }: { choice: Choice; upload?: Upload }): ReactNode {
  function row({ key, entry, isSeparate, failure }: Chosen): ReactNode {
    if (upload) {
      return (
        <EntryRow entry={entry}>
          <UploadStatus upload={upload} />
        </EntryRow>
      );
    }
    const remove = (
      <IconButton label={`Remove ${entry.name}`} icon={IconX} onClick={() => choice.remove(key)} />
    );
    return (
      <EntryRow entry={entry} hasFailed={Boolean(failure)} actions={remove}>
        <Group justify="space-between" className={classes.details}>
          <Text size="xs" c="dimmed">
            {describeEntry(entry)}
          </Text>
          {canSeparate(entry) && (
            <Checkbox
              size="xs"
              radius="sm"
              label="Keep the files separate"
              aria-label={`Keep the files separate: ${entry.name}`}
              checked={isSeparate}
              onChange={(event) => choice.change(key, { isSeparate: event.currentTarget.checked })}
            />
          )}
        </Group>
        {failure && <FailureText failure={failure} />}
      </EntryRow>
    );
  }

  return (
    <>
      <Paper withBorder mt="md" className={classes.panel}>
        <RowList label="To upload" items={choice.chosen} keyOf={({ key }) => key} maxHeight={186}>
          {row}
        </RowList>
      </Paper>
      <Text size="xs" c="dimmed" mt="xs" role="status">
        {summaryOf(choice)}
      </Text>
    </>
  );
}
