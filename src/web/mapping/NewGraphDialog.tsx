import { NativeSelect } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { applyMapping, createCustomGraph } from '../api/graphs.ts';
import { notifyError } from '../api/notifications.ts';
import { Dialog } from '../components/Dialog.tsx';
import { allFieldsValid } from '../components/fields/validity.ts';
import type { LabelledFile } from '../graphs/fileLabels.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { fileAddress, refreshGraphs } from './api.ts';
import { mainSlot, toItems } from './draft.ts';
import { GraphForm } from './GraphForm.tsx';
import { nameOf } from './sourceText.ts';
import { useGraphDraft, type Draft } from './useGraphDraft.ts';

const EMPTY: Draft = { type: '0D', signals: [{}] };

interface NewGraphDialogProps {
  /** The selected files. */
  files: LabelledFile[];
  onCreated: (graph: GraphTemplate) => void;
  onClose: () => void;
}

export default function NewGraphDialog({
  files,
  onCreated,
  onClose,
}: NewGraphDialogProps): ReactNode {
  const workspaceId = useWorkspace().id;
  const [fileId, setFileId] = useState(files[0].id);
  const file = fileAddress(workspaceId, fileId);
  const draft = useGraphDraft(file, EMPTY);
  const { type, signals } = draft;
  const [typedName, setTypedName] = useState<string>();
  const source = signals[0][mainSlot(type)]?.source;
  const name = typedName ?? nameOf(source ?? '').slice(0, 200);

  async function mapOthers(graph: GraphTemplate): Promise<void> {
    const others = files.filter(({ id }) => id !== fileId);
    if (others.length === 0) return;
    const results = await applyMapping({
      ...file,
      graph_id: graph.id,
      body: { file_ids: others.map(({ id }) => id) },
    });
    const failures = results.flatMap(({ applied, detail }, i) =>
      applied ? [] : `${others[i].label}: ${detail}`,
    );
    if (failures.length > 0)
      notifyError(failures.slice(0, 3).join(' '), 'Some files are not mapped');
  }

  const create = useMutation({
    async mutationFn() {
      const body = { name, type, file_id: fileId, mapping: toItems(signals) };
      const graph = await createCustomGraph({ workspace_id: workspaceId, body });
      await mapOthers(graph).catch(notifyError);
      await refreshGraphs(workspaceId);
      return graph;
    },
    onSuccess: onCreated,
    meta: { errorTitle: 'Error adding graph' },
  });

  return (
    <Dialog
      title="New graph"
      size={1180}
      fullScreen={useMediaQuery('(max-width: 48rem)')}
      edited={!!typedName || toItems(signals).length > 0}
      onClose={onClose}
    >
      <GraphForm
        file={file}
        draft={draft}
        anyType={!draft.isTypeChosen}
        name={name}
        onName={setTypedName}
        fileField={
          files.length > 1 && (
            <NativeSelect
              label="File"
              data={files.map(({ id, label }) => ({ value: id, label }))}
              value={fileId}
              onChange={(event) => allFieldsValid() && setFileId(event.currentTarget.value)}
            />
          )
        }
        action="Add graph"
        canSave={!!source}
        isSaving={create.isPending}
        onSave={() => create.mutate()}
        onCancel={onClose}
      />
    </Dialog>
  );
}
