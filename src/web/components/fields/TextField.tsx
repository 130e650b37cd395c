import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useEntry } from './useEntry.ts';

export type FieldProps = Omit<
  TextInputProps,
  'value' | 'onChange' | 'onBlur' | 'onKeyDown' | 'min' | 'max' | 'step'
>;

interface Props extends FieldProps {
  value: string;
  /** Receives a finished, valid entry, without spaces at its ends. */
  onChange: (value: string) => void;
  /** Gives the reason why a text cannot be taken, if there is one. */
  validate?: (text: string) => string | null | undefined;
}

export function TextField({ value, onChange, validate, error, ...input }: Props): ReactNode {
  const { props } = useEntry({
    text: value,
    read(text) {
      const fault = validate?.(text.trim());
      return fault ? { fault } : { value: text.trim() };
    },
    onCommit: onChange,
  });
  return <TextInput autoComplete="off" {...input} {...props} error={props.error ?? error} />;
}
