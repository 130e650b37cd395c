/** Inputs that report only valid values, and show the last valid one again when left. */
import { ColorInput, NumberInput, Select, Switch } from '@mantine/core';
import { useState, type ReactNode } from 'react';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function NumberField({
  value,
  onChange,
  min,
  max,
  step = 1,
  ...rest
}: FieldProps<number> & { min: number; max: number; step?: number; suffix?: string }): ReactNode {
  const [typed, setTyped] = useState<string | number>();
  const isValid = (entry: string | number): boolean =>
    entry !== '' && Number(entry) >= min && Number(entry) <= max;
  return (
    <NumberInput
      {...{ min, max, step, ...rest }}
      decimalScale={step < 1 ? 2 : 0}
      allowedDecimalSeparators={['.', ',']}
      value={typed ?? value}
      error={typed !== undefined && `From ${min} to ${max}`}
      onChange={(entry) => {
        setTyped(isValid(entry) ? undefined : entry);
        if (isValid(entry)) onChange(Number(entry));
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function ColourField({ label, value, onChange }: FieldProps<string>): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <ColorInput
      label={label}
      format="hexa"
      withEyeDropper={false}
      fixOnBlur={false}
      value={typed ?? value}
      onChange={(entry) => {
        setTyped(entry);
        if (/^#[\da-f]{6}([\da-f]{2})?$/i.test(entry)) onChange(entry);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function OptionField<Value extends string>({
  options,
  onChange,
  ...rest
}: FieldProps<Value> & { options: Value[] }): ReactNode {
  return (
    <Select
      {...rest}
      allowDeselect={false}
      data={options as string[]}
      onChange={(value) => onChange(value as Value)}
    />
  );
}

export function Toggle({ label, value, onChange }: FieldProps<boolean>): ReactNode {
  return (
    <Switch
      label={label}
      checked={value}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
