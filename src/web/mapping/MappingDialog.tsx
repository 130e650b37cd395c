import { Button, Group, Tabs } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconCopy } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { Carried } from '../../model/graphs/editing.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import { applyMapping, saveMapping } from '../api/graphs.ts';
import { refreshFiles } from '../api/files.ts';
import { queryClient } from '../api/queryClient.ts';
import { Dialog } from '../components/Dialog.tsx';
import { allFieldsValid } from '../components/fields/validity.ts';
import { isOnCard } from '../graphs/cards.ts';
import type { GraphDialogProps } from '../graphs/dialogs.ts';
import { locateCard } from '../graphs/locate.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { fileAddress, useIsDrafting } from './api.ts';
import { ApplyToFiles } from './ApplyToFiles.tsx';
import { toItems, type Signal } from './draft.ts';
import { FileMapping } from './FileMapping.tsx';
import classes from './mapping.module.css';
import { notifyMappingError } from './notifyMappingError.tsx';
import { useSaveQuestions } from './useSaveQuestions.tsx';
import type { LabelledFile } from '../graphs/fileLabels.ts';

interface Edit {
  signals: Signal[];
  /** The mapping as it was stored when the edit began. */
  stored: MappingItem[];
}

export default function MappingDialog({
  graph: card,
  files,
  onClose,
}: GraphDialogProps): ReactNode {
  // A mapping belongs to the graph, whichever of its cards it is opened from.
  const graph = findTemplate(card.key) ?? card;
  const workspaceId = useWorkspace().id;
  const isMapped = (file: LabelledFile): boolean => file.graphs.includes(graph.id);
  const [wasUnmapped] = useState(!files.some(isMapped));
  const opensFirst = (file: LabelledFile): boolean =>
    card.coordinate ? isOnCard(card, file) : !isMapped(file);
  const [fileId, setFileId] = useState((files.find(opensFirst) ?? files[0]).id);
  const file = files.find(({ id }) => id === fileId) ?? files[0];
  const [edits, setEdits] = useState<Record<string, Edit>>({});
  const [applying, setApplying] = useState(false);
  const questions = useSaveQuestions(graph.id);
  const isDrafting = useIsDrafting();
  const forget = (ids: string[]): void =>
    setEdits((all) => Object.fromEntries(Object.entries(all).filter(([id]) => !ids.includes(id))));

  /** Stops at the first file that is refused or that the user keeps as it is, and shows that file. */
  async function saveEdits(chosen: LabelledFile[]): Promise<boolean> {
    for (const { id, label } of chosen.filter((each) => each.id in edits)) {
      const address = fileAddress(workspaceId, id);
      setFileId(id);
      if (!(await questions.mayReplace({ address, label }, edits[id].stored))) return false;
      await saveMapping({ ...address, graph_id: graph.id, body: toItems(edits[id].signals) });
      await queryClient.invalidateQueries({ queryKey: ['mapping', address, graph.id, false] });
      forget([id]);
    }
    return true;
  }

  function finish(): void {
    onClose();
    // A card that had nothing to draw has moved up from among the unmapped ones.
    if (wasUnmapped) requestAnimationFrame(() => locateCard(graph.id));
  }

  const save = useMutation({
    mutationFn: () => saveEdits(files).finally(() => refreshFiles(workspaceId)),
    onSuccess: (isSaved) => isSaved && finish(),
    onError: notifyMappingError,
    meta: { showsError: () => true },
  });

  async function apply(fileIds: string[]): Promise<Carried[]> {
    try {
      if (!(await saveEdits([file]))) return [];
      const results = await applyMapping({
        ...fileAddress(workspaceId, file.id),
        graph_id: graph.id,
        body: { file_ids: fileIds },
      });
      forget(results.filter(({ applied }) => applied).map(({ file_id }) => file_id));
      return results;
    } finally {
      await refreshFiles(workspaceId);
    }
  }

  const hasMapping = file.id in edits ? toItems(edits[file.id].signals).length > 0 : isMapped(file);
  return (
    <Dialog
      title={applying ? 'Apply to other files' : `Data mapping: ${graph.name}`}
      size={applying ? 'lg' : 1180}
      fullScreen={useMediaQuery('(max-width: 48rem)')}
      edited={Object.keys(edits).length > 0}
      closeOnEscape={!questions.isAsking}
      onClose={onClose}
    >
      {applying ? (
        <ApplyToFiles
          graphId={graph.id}
          from={file}
          selected={files}
          apply={apply}
          onBack={() => setApplying(false)}
          onDone={() => (Object.keys(edits).length > 0 ? setApplying(false) : finish())}
        />
      ) : (
        <>
          <Tabs value={file.id} onChange={(id) => id && allFieldsValid() && setFileId(id)}>
            <Tabs.List mb="md" className={classes.files}>
              {files.map((each) => (
                <Tabs.Tab key={each.id} value={each.id}>
                  {each.label}{' '}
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
                edited={edits[file.id]?.signals}
                onChange={(signals, stored) =>
                  setEdits((all) => ({
                    ...all,
                    [file.id]: { signals, stored: all[file.id]?.stored ?? stored },
                  }))
                }
              />
            </Tabs.Panel>
          </Tabs>
          <Group className={classes.footer} justify="flex-end" gap="sm">
            <Button
              variant="subtle"
              mr="auto"
              leftSection={<IconCopy size={16} />}
              disabled={!hasMapping || isDrafting}
              onClick={() => allFieldsValid() && setApplying(true)}
            >
              Apply to other files
            </Button>
            <Group gap="sm">
              <Button variant="default" onClick={onClose}>
                Cancel
              </Button>
              <Button
                loading={save.isPending}
                disabled={isDrafting}
                onClick={() => allFieldsValid() && save.mutate()}
              >
                Save Mapping
              </Button>
            </Group>
          </Group>
        </>
      )}
      {questions.dialog}
    </Dialog>
  );
}
