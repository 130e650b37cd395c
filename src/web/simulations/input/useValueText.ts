import { useState, type ClipboardEvent, type ComponentProps } from 'react';
import { notifyError } from '../../api/notifications.ts';
import { cellText, isColumn, readCell, readColumn, readListCell } from './cellText.ts';

type TextProps = Required<Pick<ComponentProps<'input'>, 'onChange' | 'onBlur' | 'onPaste'>> & {
  value: string;
};

/** Binds a text field to a number or a list. Once left, the field shows the values that were read. */
export function useValueText(
  value: unknown,
  isList: boolean,
  onChange: (value: unknown) => void,
  onColumn?: (text: string) => void,
): TextProps {
  const [typed, setTyped] = useState<string>();

  // A text field would join the lines, and a decimal comma would then split a value in two.
  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text');
    if (!isColumn(text) || !(isList || onColumn)) return;
    event.preventDefault();
    setTyped(undefined);
    try {
      if (isList) onChange(readColumn(text));
      else onColumn!(text);
    } catch (error) {
      notifyError(error);
    }
  }

  return {
    value: typed ?? cellText(value),
    onChange({ currentTarget: { value: text } }) {
      setTyped(text);
      onChange(isList ? readListCell(text) : readCell(text));
    },
    onBlur: () => setTyped(undefined),
    onPaste,
  };
}
