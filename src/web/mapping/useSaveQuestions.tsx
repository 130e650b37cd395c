/** A save asks these questions before it would undo something that someone else has stored. */
import { useState, type ReactNode } from 'react';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { FileAddress } from '../api/files.ts';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import { fetchMapping } from './api.ts';

interface Question {
  title: string;
  text: string;
  /** The label of the button that says yes. */
  action: string;
}

interface SaveQuestions {
  ask: (question: Question) => Promise<boolean>;
  /** Asks only if the file's mapping is no longer the `known` one that its edit started from. */
  mayReplace: (
    file: { address: FileAddress; label: string },
    known: MappingItem[],
  ) => Promise<boolean>;
  isAsking: boolean;
  dialog: ReactNode;
}

export function useSaveQuestions(graphId: string): SaveQuestions {
  const [open, setOpen] = useState<Question & { answer: (yes: boolean) => void }>();
  const ask = (question: Question): Promise<boolean> =>
    new Promise<boolean>((answer) => setOpen({ ...question, answer })).finally(() =>
      setOpen(undefined),
    );
  return {
    ask,
    async mayReplace({ address, label }, known) {
      const { mapping } = await fetchMapping(address, graphId);
      if (JSON.stringify(mapping) === JSON.stringify(known)) return true;
      return ask({
        title: 'Replace the newer mapping?',
        text: `The mapping of ${label} was changed in another tab, or by someone else, after you opened it. Saving yours replaces that change.`,
        action: 'Replace',
      });
    },
    isAsking: !!open,
    dialog: open && (
      <ConfirmDialog
        title={open.title}
        action={open.action}
        onConfirm={async () => open.answer(true)}
        onClose={() => open.answer(false)}
      >
        {open.text}
      </ConfirmDialog>
    ),
  };
}
