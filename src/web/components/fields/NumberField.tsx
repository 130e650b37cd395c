import { Text, TextInput } from '@mantine/core';
import type { KeyboardEvent, ReactNode } from 'react';
import { readNumber, type NumberRules } from './readNumber.ts';
import type { FieldProps } from './TextField.tsx';
import { useEntry } from './useEntry.ts';

interface Props extends FieldProps, NumberRules {
  value: number | undefined;
  /** Receives a finished, valid entry. */
  onChange: (value: number) => void;
  /** Is called when the field is emptied. Without it, an empty field is invalid. */
  onClear?: () => void;
  unit?: string;
  /** The amount that the up and down arrow keys add and subtract. Without it they do nothing. */
  step?: number;
}

const SHOWN_DIGITS = 12;
const STEP_SIGNS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

const shown = (value: number | undefined): string =>
  value === undefined ? '' : String(Number(value.toPrecision(SHOWN_DIGITS)));

export function NumberField({
  value,
  onChange,
  onClear,
  unit,
  step,
  min,
  max,
  whole,
  validate,
  error,
  ...input
}: Props): ReactNode {
  const rules = { min, max, whole, validate };
  const { props, discard } = useEntry<number | undefined>({
    text: shown(value),
    read: (text) =>
      onClear && text.trim() === '' ? { value: undefined } : readNumber(text, rules),
    onCommit: (entered) => (entered === undefined ? onClear?.() : onChange(entered)),
  });

  function onKeyDown(event: KeyboardEvent): void {
    const sign = STEP_SIGNS[event.key];
    if (!step || !sign) return props.onKeyDown(event);
    event.preventDefault();
    const current = readNumber(props.value, {});
    if ('fault' in current) return;
    const next = readNumber(shown(current.value + sign * step), rules);
    if ('fault' in next) return;
    discard();
    onChange(next.value);
  }

  return (
    <TextInput
      autoComplete="off"
      rightSection={
        unit && (
          <Text size="xs" c="dimmed">
            {unit}
          </Text>
        )
      }
      rightSectionWidth={unit && 16 + 9 * unit.length}
      rightSectionPointerEvents="none"
      {...input}
      {...props}
      error={props.error ?? error}
      onKeyDown={onKeyDown}
    />
  );
}
