import type { ReactNode } from 'react';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import type { GraphDialogProps } from '../graphs/dialogs.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { deleteGraph } from './api.ts';

export default function DeleteGraphDialog({ graph, onClose }: GraphDialogProps): ReactNode {
  const workspaceId = useWorkspace().id;
  return (
    <ConfirmDialog
      title="Delete graph"
      action="Delete"
      onConfirm={() => deleteGraph(workspaceId, graph.id)}
      onClose={onClose}
    >
      <b>{graph.name}</b> and its {graph.computed ? 'formula' : 'mappings'} will be removed for
      everyone in the workspace. The files stay as they are.
    </ConfirmDialog>
  );
}
