import { Tooltip } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { STEP_NUMBER_MESSAGE } from '../../../model/simulation/findings.ts';
import { MAX_STEPS } from '../../../model/simulation/limits.ts';
import { readNumber } from '../../components/fields/readNumber.ts';
import { useEntry, type Reading } from '../../components/fields/useEntry.ts';
import { cellText } from '../input/cellText.ts';
import { withCommaHint } from '../input/FieldRow.tsx';
import { pasteHandler, useValueText } from '../input/useValueText.ts';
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
  onCells: (text: string) => void;
}

export function ValueCell({
  label,
  value,
  isList,
  error,
  ignored,
  onChange,
  onCells,
}: ValueCellProps): ReactNode {
  const text = useValueText(value, isList, onChange, onCells);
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
  onCells: (text: string) => void;
}

const NOT_UNIQUE = 'Step number must be unique';

export function StepNumberCell({
  value,
  isRepeated,
  isTaken,
  onChange,
  onCells,
}: NumberCellProps): ReactNode {
  function read(text: string): Reading<number> {
    const reading = readNumber(text, { whole: true, min: 0, max: MAX_STEPS });
    if ('fault' in reading) return { fault: STEP_NUMBER_MESSAGE };
    return (reading.value === value ? isRepeated : isTaken(reading.value))
      ? { fault: NOT_UNIQUE }
      : reading;
  }

  const text = cellText(value);
  const stored = read(text);
  const { props, discard } = useEntry({ text, read, onCommit: onChange });
  return (
    <Cell
      sticky
      aria-label={`Number of step ${text}`}
      {...props}
      error={props.error ?? ('fault' in stored ? stored.fault : undefined)}
      onPaste={pasteHandler(onCells, discard)}
    />
  );
}
