import { Text, TextInput, type TextInputProps } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { DECIMAL_COMMA, hasDecimalComma, readTypedNumber } from '../../model/typedNumber.ts';

interface Props extends Omit<TextInputProps, 'value' | 'onChange' | 'min' | 'max'> {
  value: number | undefined;
  onChange: (value: number) => void;
  /** Lets the field be emptied. */
  onClear?: () => void;
  unit?: string;
  min?: number;
  max?: number;
  whole?: boolean;
}

const SHOWN_DIGITS = 10;

/** Takes exponents, reports only valid numbers, and shows the last valid one again when left. */
export function DecimalInput({
  value,
  onChange,
  onClear,
  unit,
  min = -Infinity,
  max = Infinity,
  whole,
  error,
  ...input
}: Props): ReactNode {
  const [typed, setTyped] = useState<string>();

  function faultOf(text: string): string | undefined {
    const number = readTypedNumber(text);
    if (onClear && text.trim() === '') return undefined;
    if (number === undefined) return hasDecimalComma(text) ? DECIMAL_COMMA : 'Enter a number';
    if (whole && !Number.isInteger(number)) return 'Enter a whole number';
    if (number < min) return `At least ${min}`;
    return number > max ? `At most ${max}` : undefined;
  }

  function enter(text: string): void {
    setTyped(text);
    if (faultOf(text)) return;
    const number = readTypedNumber(text);
    if (number === undefined) onClear?.();
    else onChange(number);
  }

  return (
    <TextInput
      size="xs"
      autoComplete="off"
      {...input}
      value={typed ?? (value === undefined ? '' : String(Number(value.toPrecision(SHOWN_DIGITS))))}
      error={(typed !== undefined && faultOf(typed)) || error}
      rightSection={
        unit && (
          <Text size="xs" c="dimmed">
            {unit}
          </Text>
        )
      }
      rightSectionWidth={unit && 16 + 9 * unit.length}
      rightSectionPointerEvents="none"
      onChange={(event) => enter(event.currentTarget.value)}
      onBlur={() => setTyped(undefined)}
    />
  );
}
