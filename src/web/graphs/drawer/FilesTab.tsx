import { Anchor, Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { IconAlertTriangle, IconSearch } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { formatFileSize } from '../../../model/fileSize.ts';
import { usePageState } from '../pageState.ts';
import { uploadNote } from '../uploadNote.tsx';
import { selectFiles } from '../view/store.ts';
import { Comparison } from './Comparison.tsx';
import classes from './drawer.module.css';
import type { LabelledFile } from '../fileLabels.ts';

const SEARCHABLE_FROM = 10;

export function FilesTab({
  available,
  selected,
}: {
  available: LabelledFile[];
  selected: LabelledFile[];
}): ReactNode {
  const [search, setSearch] = useState('');
  if (available.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        This workspace has no files yet.{' '}
        <Anchor component={Link} href="/files" underline="always">
          Go to Files
        </Anchor>
      </Text>
    );
  }
  const ids = selected.map(({ id }) => id);
  const found = available.filter((file) =>
    file.label.toLowerCase().includes(search.trim().toLowerCase()),
  );
  function choose(id: string, chosen: boolean): void {
    // This tab may be on show only because nothing was selected; it should not vanish under the pointer.
    usePageState.setState({ tab: 'files' });
    selectFiles(chosen ? [...ids, id] : ids.filter((other) => other !== id));
  }
  return (
    <Stack>
      <Group justify="space-between">
        <Text size="sm" fw={500}>
          {ids.length} of {available.length} selected
        </Text>
        <Button
          size="xs"
          variant="default"
          disabled={ids.length === 0}
          onClick={() => selectFiles([])}
        >
          Clear selection
        </Button>
      </Group>
      {available.length >= SEARCHABLE_FROM && (
        <TextInput
          aria-label="Search files"
          placeholder="Search files"
          leftSection={<IconSearch size={16} />}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <div className={classes.fileList}>
        {found.map((file) => (
          <div key={file.id} className={classes.row}>
            <Checkbox
              className={classes.choice}
              label={file.label}
              description={uploadNote(file)}
              checked={ids.includes(file.id)}
              onChange={(event) => choose(file.id, event.currentTarget.checked)}
            />
            <Text size="xs" c="dimmed">
              {formatFileSize(file.original_size)}
            </Text>
          </div>
        ))}
        {found.length === 0 && (
          <Text size="sm" c="dimmed">
            Nothing found
          </Text>
        )}
      </div>
      <Group gap="sm" wrap="nowrap" c="dimmed">
        <IconAlertTriangle size={16} />
        <Text size="xs">Selecting too many files may slow or freeze the page.</Text>
      </Group>
      {selected.length > 0 && <Comparison files={selected} />}
    </Stack>
  );
}
