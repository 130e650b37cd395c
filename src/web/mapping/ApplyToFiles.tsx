import { Button, Checkbox, Group, ScrollArea, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Carried } from '../../model/graphs/editing.ts';
import { useFileSelection } from '../graphs/queries.ts';
import { uploadNote } from '../graphs/uploadNote.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { notifyMappingError } from './notifyMappingError.tsx';
import type { LabelledFile } from '../graphs/fileLabels.ts';

interface ApplyToFilesProps {
  graphId: string;
  from: LabelledFile;
  selected: LabelledFile[];
  apply: (fileIds: string[]) => Promise<Carried[]>;
  onBack: () => void;
  onDone: () => void;
}

export function ApplyToFiles(props: ApplyToFilesProps): ReactNode {
  const { graphId, from, selected, apply, onBack, onDone } = props;
  const { available = [] } = useFileSelection(useWorkspace().id);
  const byId = new Map([...selected, ...available].map((file) => [file.id, file]));
  byId.delete(from.id);
  const others = [...byId.values()];
  const [ids, setIds] = useState(() => selected.map(({ id }) => id).filter((id) => id !== from.id));
  const { mutate, data, isPending } = useMutation({
    mutationFn: apply,
    onError: notifyMappingError,
    meta: { showsError: () => true },
  });

  function outcome(file: LabelledFile): { description?: ReactNode; error?: string | null } {
    const result = data?.find(({ file_id }) => file_id === file.id);
    if (!result)
      return { description: file.graphs.includes(graphId) ? 'Already mapped' : uploadNote(file) };
    return result.applied
      ? { description: `Applied. ${result.detail ?? ''}` }
      : { error: result.detail };
  }

  return (
    <Stack>
      <Text size="sm">
        Saves the mapping of <b>{from.label}</b> and gives the same sources to these files. Each
        keeps the units that it states, and one that the mapping does not fit stays as it is.
      </Text>
      {others.length === 0 ? (
        <Text size="sm" c="dimmed">
          The workspace has no other files.
        </Text>
      ) : (
        <Checkbox
          label="All files"
          fw={600}
          checked={ids.length === others.length}
          indeterminate={ids.length > 0 && ids.length < others.length}
          onChange={() => setIds(ids.length < others.length ? others.map(({ id }) => id) : [])}
        />
      )}
      <ScrollArea.Autosize mah="50vh">
        <Stack gap="sm" p={2}>
          {others.map((file) => (
            <Checkbox
              key={file.id}
              label={file.label}
              checked={ids.includes(file.id)}
              onChange={({ currentTarget: { checked } }) =>
                setIds(checked ? [...ids, file.id] : ids.filter((id) => id !== file.id))
              }
              {...outcome(file)}
            />
          ))}
        </Stack>
      </ScrollArea.Autosize>
      <Group justify="flex-end" gap="sm">
        <Button variant="default" mr="auto" onClick={onBack}>
          Back
        </Button>
        <Button
          variant={data ? 'default' : 'filled'}
          disabled={ids.length === 0}
          loading={isPending}
          onClick={() => mutate(ids)}
        >
          Apply to {ids.length} {ids.length === 1 ? 'file' : 'files'}
        </Button>
        {data && <Button onClick={onDone}>Done</Button>}
      </Group>
    </Stack>
  );
}
