import { Tooltip } from '@mantine/core';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { STEP_NUMBER_MESSAGE } from '../../../model/simulation/findings.ts';
import { MAX_STEPS } from '../../../model/simulation/limits.ts';
import { readTypedNumber } from '../../../model/typedNumber.ts';
import { cellText } from '../input/cellText.ts';
import { withCommaHint } from '../input/FieldRow.tsx';
import { useValueText } from '../input/useValueText.ts';
import classes from './steps.module.css';

/** The input keeps its place in the tree whether or not it has an error, so that it keeps the focus. */
function Cell({
  error,
  sticky,
  ...input
}: ComponentProps<'input'> & { error?: string; sticky?: boolean }): ReactNode {
  return (
    <div role="cell" className={sticky ? classes.number : undefined}>
      <input
        className={classes.cell}
        autoComplete="off"
        aria-invalid={Boolean(error)}
        aria-description={error}
        {...input}
      />
      {error && (
        <Tooltip label={error} color="red">
          <span className={classes.flag} role="img" aria-label={error}>
            !
          </span>
        </Tooltip>
      )}
    </div>
  );
}

interface ValueCellProps {
  label: string;
  value: unknown;
  isList: boolean;
  error?: string;
  ignored: boolean;
  onChange: (value: unknown) => void;
  onColumn: (text: string) => void;
}

export function ValueCell({
  label,
  value,
  isList,
  error,
  ignored,
  onChange,
  onColumn,
}: ValueCellProps): ReactNode {
  const text = useValueText(value, isList, onChange, onColumn);
  return (
    <Cell
      aria-label={label}
      placeholder="null"
      disabled={ignored}
      error={withCommaHint(error, value)}
      {...text}
    />
  );
}

interface NumberCellProps {
  value: unknown;
  isRepeated: boolean;
  isTaken: (number: number) => boolean;
  onChange: (number: number) => void;
}

/** A new number moves the row, so it takes effect on leaving the cell. */
export function StepNumberCell({
  value,
  isRepeated,
  isTaken,
  onChange,
}: NumberCellProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const number = typed === undefined ? value : readTypedNumber(typed);
  const isValid =
    typeof number === 'number' && Number.isInteger(number) && number >= 0 && number <= MAX_STEPS;
  const error = isValid
    ? (number === value ? isRepeated : isTaken(number))
      ? 'Step number must be unique'
      : undefined
    : STEP_NUMBER_MESSAGE;
  function finish(): void {
    if (isValid && !error && number !== value) onChange(number);
    setTyped(undefined);
  }
  return (
    <Cell
      sticky
      aria-label={`Number of step ${cellText(value)}`}
      value={typed ?? cellText(value)}
      error={error}
      onChange={(event) => setTyped(event.currentTarget.value)}
      onKeyDown={(event) => event.key === 'Enter' && !error && finish()}
      onBlur={finish}
    />
  );
}
