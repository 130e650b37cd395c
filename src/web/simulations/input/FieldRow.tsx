import { NativeSelect, Text, TextInput } from '@mantine/core';
import { memo, useId, type ReactNode } from 'react';
import { INPUT_FIELDS, type InputField } from '../../../model/simulation/fields.ts';
import { DECIMAL_COMMA, hasDecimalComma } from '../../../model/typedNumber.ts';
import classes from '../simulations.module.css';
import { cellText, readCell } from './cellText.ts';
import { useValueText } from './useValueText.ts';

interface Props {
  field: InputField;
  value: unknown;
  comment?: string;
  error?: string;
  ignored: boolean;
  onChange: (field: InputField, value: unknown) => void;
}

export const withCommaHint = (message: string | undefined, value: unknown): string | undefined =>
  message && typeof value === 'string' && hasDecimalComma(value)
    ? `${message}. ${DECIMAL_COMMA}.`
    : message;

export const FieldRow = memo(function FieldRow({
  field,
  value,
  comment,
  error,
  ignored,
  onChange,
}: Props): ReactNode {
  const { kind, label, unit, options = [] } = INPUT_FIELDS[field];
  const id = useId();
  const text = useValueText(value, kind === 'array', (read) => onChange(field, read));
  const shared = { id, disabled: ignored, error: withCommaHint(error, value) };
  const offered = options.map((option) => ({
    value: String(option.value),
    label: `${option.value}: ${option.label}`,
  }));
  const own = cellText(value);
  const count = Array.isArray(value) ? value.length : 0;

  return (
    <div className={classes.field} data-ignored={ignored || undefined}>
      <label htmlFor={id}>
        {label}
        {unit && ` (${unit})`} <code>{field}</code>
      </label>
      {kind === 'select' ? (
        <NativeSelect
          {...shared}
          data={
            offered.some((option) => option.value === own)
              ? offered
              : [{ value: own, label: own || 'Not set' }, ...offered]
          }
          value={own}
          onChange={(event) => onChange(field, readCell(event.currentTarget.value))}
        />
      ) : (
        <TextInput
          {...shared}
          {...text}
          autoComplete="off"
          rightSection={
            count > 0 && (
              <Text size="xs" c="dimmed">
                {count} {count === 1 ? 'value' : 'values'}
              </Text>
            )
          }
          rightSectionWidth={count > 0 ? 76 : undefined}
        />
      )}
      {comment && (
        <p>
          {ignored && <b>Not used with these settings. </b>}
          {comment}
        </p>
      )}
    </div>
  );
});
