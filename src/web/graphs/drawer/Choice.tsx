import { Input, SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';

interface ChoiceProps<Value extends string> {
  label: string;
  description?: string | false;
  /** The label of each value that can be chosen. */
  options: Record<Value, string>;
  value: Value;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({
  label,
  description,
  options,
  onChange,
  ...rest
}: ChoiceProps<Value>): ReactNode {
  return (
    <Input.Wrapper label={label} labelElement="div" description={description}>
      <SegmentedControl
        fullWidth
        mt={4}
        size="xs"
        aria-label={label}
        data={Object.entries<string>(options).map(([value, text]) => ({ value, label: text }))}
        onChange={(value) => onChange(value as Value)}
        {...rest}
      />
    </Input.Wrapper>
  );
}
