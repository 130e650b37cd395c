import { Button, Group, Tabs } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconCopy } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { DataFile } from '../../model/api/files.ts';
import type { Carried } from '../../model/graphs/editing.ts';
import { refreshFiles } from '../api/files.ts';
import { Dialog } from '../components/Dialog.tsx';
import type { GraphDialogProps } from '../graphs/dialogs.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { applyMapping, filePath, saveMapping } from './api.ts';
import { ApplyToFiles } from './ApplyToFiles.tsx';
import { toItems, type Signal } from './draft.ts';
import { FileMapping } from './FileMapping.tsx';
import classes from './mapping.module.css';
import { notifyMappingError } from './notifyMappingError.tsx';

export default function MappingDialog({ graph, files, onClose }: GraphDialogProps): ReactNode {
  const workspaceId = useWorkspace().id;
  const isMapped = (file: DataFile): boolean => file.graphs.includes(graph.id);
  const [fileId, setFileId] = useState((files.find((file) => !isMapped(file)) ?? files[0]).id);
  const file = files.find(({ id }) => id === fileId) ?? files[0];
  const [edits, setEdits] = useState<Record<string, Signal[]>>({});
  const [applying, setApplying] = useState(false);
  const forget = (ids: string[]): void =>
    setEdits((all) => Object.fromEntries(Object.entries(all).filter(([id]) => !ids.includes(id))));

  /** Stops at the first refusal, and shows that file. */
  async function saveEdits(ids: string[]): Promise<void> {
    for (const id of ids.filter((id) => id in edits)) {
      await saveMapping(filePath(workspaceId, id), graph.id, toItems(edits[id])).catch(
        (error: unknown) => {
          setFileId(id);
          throw error;
        },
      );
    }
  }

  const save = useMutation({
    mutationFn: () => saveEdits(Object.keys(edits)).finally(() => refreshFiles(workspaceId)),
    onSuccess: onClose,
    onError: notifyMappingError,
    meta: { showsError: () => true },
  });

  async function apply(fileIds: string[]): Promise<Carried[]> {
    try {
      await saveEdits([file.id]);
      const results = await applyMapping(filePath(workspaceId, file.id), graph.id, fileIds);
      forget([file.id, ...results.filter(({ applied }) => applied).map(({ file_id }) => file_id)]);
      return results;
    } finally {
      await refreshFiles(workspaceId);
    }
  }

  const hasMapping = file.id in edits ? toItems(edits[file.id]).length > 0 : isMapped(file);
  return (
    <Dialog
      title={applying ? 'Apply to other files' : `Data mapping: ${graph.name}`}
      size={applying ? 'lg' : 1180}
      fullScreen={useMediaQuery('(max-width: 48rem)')}
      closeOnClickOutside={Object.keys(edits).length === 0}
      onClose={onClose}
    >
      {applying ? (
        <ApplyToFiles
          graphId={graph.id}
          from={file}
          selected={files}
          apply={apply}
          onBack={() => setApplying(false)}
          onDone={() => (Object.keys(edits).length > 0 ? setApplying(false) : onClose())}
        />
      ) : (
        <>
          <Tabs value={file.id} onChange={(id) => id && setFileId(id)}>
            <Tabs.List mb="md" className={classes.files}>
              {files.map((each) => (
                <Tabs.Tab key={each.id} value={each.id}>
                  {each.original_name}{' '}
                  <span className={classes.fact}>
                    {each.id in edits ? 'changed' : !isMapped(each) && 'not mapped'}
                  </span>
                </Tabs.Tab>
              ))}
            </Tabs.List>
            <Tabs.Panel value={file.id}>
              <FileMapping
                key={file.id}
                graph={graph}
                file={file}
                edited={edits[file.id]}
                onChange={(signals) => setEdits((all) => ({ ...all, [file.id]: signals }))}
              />
            </Tabs.Panel>
          </Tabs>
          <Group className={classes.footer} justify="flex-end" gap="sm">
            <Button
              variant="subtle"
              mr="auto"
              leftSection={<IconCopy size={16} />}
              disabled={!hasMapping}
              onClick={() => setApplying(true)}
            >
              Apply to other files
            </Button>
            <Group gap="sm">
              <Button variant="default" onClick={onClose}>
                Cancel
              </Button>
              <Button loading={save.isPending} onClick={() => save.mutate()}>
                Save Mapping
              </Button>
            </Group>
          </Group>
        </>
      )}
    </Dialog>
  );
}
