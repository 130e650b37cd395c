import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from '../../components/ConfirmDialog.tsx';

/** Does something that drops the input. `effect` completes the sentence "Your changes will be lost if you …". */
export type Discarding = (effect: string, action: () => unknown) => void;

/** Gives the function that asks before edits are dropped, and the dialog in which it asks. */
export function useDiscardQuestion(isEdited: boolean): [Discarding, ReactNode] {
  const [asked, setAsked] = useState<{ effect: string; action: () => unknown }>();
  const discarding: Discarding = (effect, action) => {
    if (isEdited) setAsked({ effect, action });
    else void action();
  };
  const dialog = asked && (
    <ConfirmDialog
      title="Discard your changes?"
      action="Discard"
      onConfirm={async () => asked.action()}
      onClose={() => setAsked(undefined)}
    >
      Your changes to the input will be lost if you {asked.effect}.
    </ConfirmDialog>
  );
  return [discarding, dialog];
}
