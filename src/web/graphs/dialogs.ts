import { create } from 'zustand';
import type { Card } from './cards.ts';
import type { FigurePanel, MovieSubject } from './export/subject.ts';
import { pauseAll } from './view/store.ts';
import type { LabelledFile } from './fileLabels.ts';

export type Dialog =
  | { name: 'movie'; subject: MovieSubject }
  | { name: 'figure'; panels: FigurePanel[]; wallColumns?: number }
  | { name: 'new graph' | 'plot all' }
  | { name: 'mapping' | 'export' | 'layered' | 'edit' | 'delete'; graph: Card };

export interface GraphDialogProps {
  graph: Card;
  /** The selected files. */
  files: LabelledFile[];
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
