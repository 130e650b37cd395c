import { createContext, use } from 'react';
import { useStore } from 'zustand';
import { notifyError } from '../../api/notifications.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import type { DocumentState, Edit, ScenarioDocument } from '../document/scenarioDocument.ts';

export const DocumentContext = createContext<ScenarioDocument | null>(null);

export const useDocument = (): ScenarioDocument => use(DocumentContext)!;

export const useDocumentState = <Value>(select: (state: DocumentState) => Value): Value =>
  useStore(useDocument().store, select);

export const useCanEdit = (): boolean => useWorkspace().abilities.runSimulations;

/** Gives the function that makes an edit, or tells the user why it cannot be made. */
export function useEdit(): (edit: Edit) => void {
  const document = useDocument();
  return (edit) => {
    const refusal = document.edit(edit);
    if (refusal) notifyError(`${refusal}.`, 'That change was not made');
  };
}
