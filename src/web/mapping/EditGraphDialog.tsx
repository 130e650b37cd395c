import { TextInput } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { GraphEdit } from '../../model/graphs/editing.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { ApiError } from '../api/client.ts';
import { editCustomGraph } from '../api/graphs.ts';
import { Dialog } from '../components/Dialog.tsx';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import type { GraphDialogProps } from '../graphs/dialogs.ts';
import type { LabelledFile } from '../graphs/fileLabels.ts';
import { resetCard } from '../graphs/view/store.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { fileAddress, refreshGraphs, useMapping } from './api.ts';
import { mainSlot, toItems, toSignals } from './draft.ts';
import { GraphForm } from './GraphForm.tsx';
import { useGraphDraft } from './useGraphDraft.ts';
import { useSaveQuestions } from './useSaveQuestions.tsx';

function useDialogProps(): { title: string; size: number; fullScreen: boolean } {
  return { title: 'Edit graph', size: 1180, fullScreen: useMediaQuery('(max-width: 48rem)') };
}

interface EditorProps {
  graph: GraphTemplate;
  /** The file whose sources are edited, and its mapping as it is stored. */
  file: LabelledFile;
  mapping: MappingItem[];
  onClose: () => void;
}

function Editor({ graph, file, mapping, onClose }: EditorProps): ReactNode {
  const workspaceId = useWorkspace().id;
  const address = fileAddress(workspaceId, file.id);
  const [start] = useState(() => ({
    type: graph.type.name,
    // Someone chose these sources, so other values do not replace them.
    signals: toSignals(mapping.map((item) => ({ ...item, byHand: true }))),
    mapping,
  }));
  const draft = useGraphDraft(address, start);
  const [name, setName] = useState(graph.name);
  const questions = useSaveQuestions(graph.id);
  const { type, signals, isEdited } = draft;

  /** Sends only what changed, and answers whether it was saved. */
  async function send(): Promise<boolean> {
    const edit: GraphEdit = {
      name: name === graph.name ? undefined : name,
      definition: isEdited ? { type, file_id: file.id, mapping: toItems(signals) } : undefined,
    };
    if (isEdited && !(await questions.mayReplace({ address, label: file.label }, start.mapping)))
      return false;
    try {
      await editCustomGraph({ workspace_id: workspaceId, graph_id: graph.id, body: edit });
    } catch (error) {
      if (!(error instanceof ApiError) || error.errors[0]?.code !== 'misfits') throw error;
      const text = `${error.message} If you save, each of these must be mapped to the graph again.`;
      if (!(await questions.ask({ title: 'Unmap other files?', text, action: 'Save and unmap' })))
        return false;
      const body = { ...edit, unmap_misfits: true };
      await editCustomGraph({ workspace_id: workspaceId, graph_id: graph.id, body });
    }
    // A zoom or a frame of the old quantity means nothing in the new one.
    if (isEdited) resetCard(graph.id);
    await refreshGraphs(workspaceId);
    return true;
  }

  const save = useMutation({
    mutationFn: send,
    onSuccess: (isSaved) => isSaved && onClose(),
    meta: { errorTitle: 'Error saving graph' },
  });

  return (
    <Dialog
      {...useDialogProps()}
      edited={isEdited || name !== graph.name}
      closeOnEscape={!questions.isAsking}
      onClose={onClose}
    >
      <GraphForm
        file={address}
        draft={draft}
        name={name}
        onName={setName}
        fileField={
          <TextInput label="Sources of the file" variant="filled" readOnly value={file.label} />
        }
        action="Save graph"
        canSave={!isEdited || !!signals[0][mainSlot(type)]}
        isSaving={save.isPending}
        onSave={() => save.mutate()}
        onCancel={onClose}
      />
      {questions.dialog}
    </Dialog>
  );
}

export default function EditGraphDialog({ graph, files, onClose }: GraphDialogProps): ReactNode {
  const [file] = useState(files.find(({ graphs }) => graphs.includes(graph.id)) ?? files[0]);
  const { data, error, refetch } = useMapping(
    fileAddress(useWorkspace().id, file.id),
    graph.id,
    false,
  );
  const dialogProps = useDialogProps();
  if (data) return <Editor graph={graph} file={file} mapping={data.mapping} onClose={onClose} />;
  return (
    <Dialog {...dialogProps} onClose={onClose}>
      {error ? (
        <LoadFailure
          title={`Error loading mapping for file ${file.label}`}
          error={error}
          onRetry={refetch}
        />
      ) : (
        <Loading height={480} />
      )}
    </Dialog>
  );
}
