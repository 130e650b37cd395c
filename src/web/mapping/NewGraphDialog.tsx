import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { DataFile } from '../../model/api/files.ts';
import type { GraphTemplate, GraphType } from '../../model/graphs/template.ts';
import { notifyError } from '../api/notifications.ts';
import { Dialog } from '../components/Dialog.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { applyMapping, createGraph, fetchDraft, filePath, refreshGraphs } from './api.ts';
import { leadOf, toItems, toSignals, type Signal } from './draft.ts';
import classes from './mapping.module.css';
import { MappingEditor } from './MappingEditor.tsx';
import { nameOf } from './sourceText.ts';
import { customFields } from './variables.ts';

const TYPES: { value: GraphType; label: string }[] = [
  { value: '0D', label: 'Trace over time' },
  { value: '1D', label: 'Profile along a coordinate' },
  { value: '2D', label: 'Map' },
  { value: '3D', label: 'Stack of maps' },
  { value: 'PB', label: 'Curve' },
  { value: 'XY', label: 'Points' },
];

interface NewGraphDialogProps {
  /** The selected files. */
  files: DataFile[];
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
  const file = filePath(workspaceId, fileId);
  const [{ type, signals }, setDraft] = useState<{ type: GraphType; signals: Signal[] }>({
    type: '0D',
    signals: [{}],
  });
  const [typedName, setTypedName] = useState<string>();
  const source = signals[0][leadOf(type)]?.source;
  const name = typedName ?? nameOf(source ?? '').slice(0, 200);

  const retype = useMutation({
    mutationFn: async (type: GraphType) =>
      source ? fetchDraft(file, source, { type }) : { type, mapping: [] },
    onSuccess: (draft) => setDraft({ type: draft.type, signals: toSignals(draft.mapping) }),
  });

  async function mapOthers(graph: GraphTemplate): Promise<void> {
    const others = files.filter(({ id }) => id !== fileId);
    if (others.length === 0) return;
    const results = await applyMapping(
      file,
      graph.id,
      others.map(({ id }) => id),
    );
    const failures = results.flatMap(({ applied, detail }, i) =>
      applied ? [] : `${others[i].original_name}: ${detail}`,
    );
    if (failures.length > 0)
      notifyError(failures.slice(0, 3).join(' '), 'Some files are not mapped');
  }

  const create = useMutation({
    async mutationFn() {
      const body = { name, type, file_id: fileId, mapping: toItems(signals) };
      const graph = await createGraph(workspaceId, body);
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
      closeOnClickOutside={!source}
      onClose={onClose}
    >
      <MappingEditor
        key={fileId}
        file={file}
        type={type}
        anyType={!retype.isSuccess}
        fields={customFields(type)}
        signals={signals}
        onChange={(signals, type) => setDraft({ type, signals })}
      >
        <div className={classes.naming}>
          <TextInput
            label="Name"
            maxLength={200}
            value={name}
            onChange={(event) => setTypedName(event.currentTarget.value)}
          />
          <NativeSelect
            label="Type"
            data={TYPES}
            value={retype.isPending ? retype.variables : type}
            onChange={(event) => retype.mutate(event.currentTarget.value as GraphType)}
          />
          {files.length > 1 && (
            <NativeSelect
              label="File"
              data={files.map(({ id, original_name }) => ({ value: id, label: original_name }))}
              value={fileId}
              onChange={(event) => {
                setFileId(event.currentTarget.value);
                setDraft({ type, signals: [{}] });
              }}
            />
          )}
        </div>
      </MappingEditor>
      <Group className={classes.footer} justify="flex-end" gap="sm">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          disabled={!source || !name.trim()}
          loading={create.isPending}
          onClick={() => create.mutate()}
        >
          Add graph
        </Button>
      </Group>
    </Dialog>
  );
}
