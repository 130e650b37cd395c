/** The Graphs page and the dashboard share these dialogs. */
import type { ReactNode } from 'react';
import type { SavedView } from '../../../model/api/views.ts';
import type { Abilities } from '../../../model/roles.ts';
import { MAX_VIEW_NAME_LENGTH } from '../../../model/viewRules.ts';
import { changeView, deleteView } from '../../api/views.ts';
import { ConfirmDialog } from '../../components/ConfirmDialog.tsx';
import { RenameDialog } from '../../components/RenameDialog.tsx';
import { useWorkspace } from '../../shell/workspaceContext.ts';

interface Props {
  view: SavedView;
  onClose: () => void;
}

export const canChange = ({ shared }: SavedView, abilities: Abilities): boolean =>
  shared ? abilities.saveSharedViews : abilities.savePersonalViews;

export function RenameViewDialog({ view, onClose }: Props): ReactNode {
  const workspaceId = useWorkspace().id;
  return (
    <RenameDialog
      title="Rename view"
      name={view.name}
      maxLength={MAX_VIEW_NAME_LENGTH}
      onRename={(name) => changeView(workspaceId, view, { name })}
      onClose={onClose}
    />
  );
}

export function DeleteViewDialog({
  view,
  onClose,
  onDeleted,
}: Props & { onDeleted?: () => void }): ReactNode {
  const workspaceId = useWorkspace().id;
  return (
    <ConfirmDialog
      title="Delete view"
      action="Delete"
      onConfirm={() => deleteView(workspaceId, view).then(onDeleted)}
      onClose={onClose}
    >
      “{view.name}” will be deleted{view.shared && ' for everyone'}. Its files and graphs stay.
    </ConfirmDialog>
  );
}
