import { create } from 'zustand';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { pauseAll } from './view/store.ts';
import type { LabelledFile } from './fileLabels.ts';

export type Dialog =
  | { name: 'new graph' }
  | { name: 'mapping' | 'export' | 'layered' | 'edit' | 'delete'; graph: GraphTemplate };

export interface GraphDialogProps {
  graph: GraphTemplate;
  /** The selected files. */
  files: LabelledFile[];
  onClose: () => void;
}

export const useDialog = create<{ open?: Dialog }>(() => ({}));

export function openDialog(dialog: Dialog): void {
  pauseAll();
  useDialog.setState({ open: dialog });
}

/** A mapping belongs to the graph, whichever of its cards it is opened from. */
export function openMapping(card: GraphTemplate): void {
  openDialog({ name: 'mapping', graph: findTemplate(card.key) ?? card });
}

export function closeDialog(): void {
  useDialog.setState({ open: undefined });
}
