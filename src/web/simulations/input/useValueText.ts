import type { ClipboardEvent } from 'react';
import { notifyError } from '../../api/notifications.ts';
import { useEntry, type EntryProps } from '../../components/fields/useEntry.ts';
import { cellText, isFromSpreadsheet, readCell, readColumn, readListCell } from './cellText.ts';

/** Gives the paste handler of a field. Several cells go to `onCells`, which throws the message for the user. */
export function pasteHandler(
  onCells: (text: string) => void,
  discardEntry: () => void,
): (event: ClipboardEvent) => void {
  return (event) => {
    const text = event.clipboardData.getData('text');
    // A text field would join the cells, and a decimal comma would then split a value in two.
    if (!isFromSpreadsheet(text)) return;
    event.preventDefault();
    discardEntry();
    try {
      onCells(text);
    } catch (error) {
      notifyError(error, 'Nothing was pasted');
    }
  };
}

/**
 * Binds a text field to a number or a list of the input. An entry that is no number is kept in the
 * input as text, so that it stays on show with its reason wherever the user goes, and blocks the run.
 */
export function useValueText(
  value: unknown,
  isList: boolean,
  onChange: (value: unknown) => void,
  onCells?: (text: string) => void,
): Omit<EntryProps, 'error'> & { onPaste?: (event: ClipboardEvent) => void } {
  const {
    props: { error: _error, ...props },
    discard,
  } = useEntry<unknown>({
    text: cellText(value),
    read: (text) => ({ value: isList ? readListCell(text) : readCell(text) }),
    onCommit: onChange,
  });
  const paste = isList ? (text: string) => onChange(readColumn(text)) : onCells;
  return { ...props, onPaste: paste && pasteHandler(paste, discard) };
}
