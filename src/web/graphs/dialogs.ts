import { create } from 'zustand';
import type { DataFile } from '../../model/api/files.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { pauseAll } from './view/store.ts';

export type Dialog =
  | { name: 'new graph' }
  | { name: 'mapping' | 'export' | 'layered' | 'delete'; graph: GraphTemplate };

export interface GraphDialogProps {
  graph: GraphTemplate;
  /** The selected files. */
  files: DataFile[];
  onClose: () => void;
}

export const useDialog = create<{ open?: Dialog }>(() => ({}));

export function openDialog(dialog: Dialog): void {
  pauseAll();
  useDialog.setState({ open: dialog });
}

export function closeDialog(): void {
  useDialog.setState({ open: undefined });
}
