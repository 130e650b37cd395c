import { Checkbox } from '@mantine/core';
import { IconClipboard } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useMemo,
  useRef,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { ignoredStepFields } from '../../../model/simulation/enabling.ts';
import { withGapsFilled } from '../../../model/simulation/gaps.ts';
import { MAX_TABLE_POINTS } from '../../../model/simulation/limits.ts';
import { STEP_FIELDS } from '../../../model/simulation/stepFields.ts';
import { notifyError } from '../../api/notifications.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { cellText } from '../input/cellText.ts';
import type { Draft, DraftStep } from '../input/draft.ts';
import { checkStep } from '../input/validation.ts';
import { pathOf, type Block, type Column } from './blocks.ts';
import { withPastedCells, withPastedColumn, withPastedSteps } from './pasting.ts';
import { StepNumberCell, ValueCell } from './StepCells.tsx';
import { cellValue, withCells, withRowRenumbered } from './stepEdits.ts';
import classes from './steps.module.css';

const ROW_HEIGHT = 40;
const BUFFER_ROWS = 5;
const SCROLL_IDLE_MS = 200;

const MOVES: Partial<Record<string, [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  block: Block;
  draft: Draft;
  steps: DraftStep[];
  /** The index in `steps` of each row. */
  rows: number[];
  columns: Column[];
  circuits: number;
  /** The step numbers of the selected rows. */
  selection: ReadonlySet<unknown>;
  /** The row to bring into view and mark. */
  found?: number;
  isTaken: (number: number) => boolean;
  onSelect: (selection: ReadonlySet<unknown>) => void;
  onChange: (steps: DraftStep[]) => void;
}

export function StepTable({
  block,
  draft,
  steps,
  rows,
  columns,
  circuits,
  selection,
  found,
  isTaken,
  onSelect,
  onChange,
}: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- this app does not use the React compiler
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: BUFFER_ROWS,
    isScrollingResetDelay: SCROLL_IDLE_MS,
  });
  useEffect(() => {
    if (found !== undefined) virtualizer.scrollToIndex(found, { align: 'center' });
  }, [found, virtualizer]);
  const ignored = ignoredStepFields(draft);

  const filledSteps = useMemo(() => withGapsFilled(steps, MAX_TABLE_POINTS), [steps]);
  const table = { steps, block, columns, circuits };

  async function pasteFromClipboard(column: Column): Promise<void> {
    let text: string;
    try {
      text = await navigator.clipboard.readText();
    } catch {
      return notifyError(
        'Press Ctrl+V in any cell of the column instead.',
        'Failed to read clipboard contents',
      );
    }
    try {
      onChange(withPastedColumn(table, column, text));
    } catch (error) {
      notifyError(error, 'Nothing was pasted');
    }
  }

  function moveFocus(event: KeyboardEvent, row: number): void {
    const move = event.altKey && MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const cellsOf = (index: number): HTMLInputElement[] => [
      ...scroller.current!.querySelectorAll<HTMLInputElement>(
        `[aria-rowindex="${index + 2}"] input:enabled`,
      ),
    ];
    const next = cellsOf(row + move[0])[
      cellsOf(row).indexOf(event.target as HTMLInputElement) + move[1]
    ];
    next?.focus();
    next?.select();
  }

  function renderRow(row: number, top: number): ReactNode {
    const place = rows[row];
    const step = steps[place];
    const name = `step ${cellText(step.step)}`;
    const issues = checkStep(filledSteps[place], draft, circuits);
    const errorAt = (column: Column): string | undefined =>
      issues.find(
        ({ path }) =>
          path === pathOf(column) ||
          (column.isList ? path.split('.')[0] === column.field : path === column.field),
      )?.message;
    const toggled = (): Set<unknown> => {
      const changed = new Set(selection);
      return changed.delete(step.step) ? changed : changed.add(step.step);
    };
    return (
      <div
        key={place}
        role="row"
        aria-rowindex={row + 2}
        className={classes.row}
        data-found={row === found || undefined}
        style={{ top }}
        onKeyDown={(event) => moveFocus(event, row)}
      >
        <div role="cell" className={classes.tick}>
          <Checkbox
            size="xs"
            aria-label={`Select ${name}`}
            checked={selection.has(step.step)}
            onChange={() => onSelect(toggled())}
          />
        </div>
        <StepNumberCell
          value={step.step}
          isRepeated={[steps[place - 1], steps[place + 1]].some(
            (other) => other?.step === step.step,
          )}
          isTaken={isTaken}
          onChange={(number) => onChange(withRowRenumbered(steps, block, place, number))}
          onCells={(text) => onChange(withPastedSteps(table, text))}
        />
        {columns.map((column, index) => (
          <ValueCell
            key={pathOf(column)}
            label={`${column.label} at ${name}`}
            value={cellValue(step, column)}
            isList={Boolean(column.isList)}
            error={errorAt(column)}
            ignored={ignored.has(column.field)}
            onChange={(value) => onChange(withCells(steps, [place], column, [value], circuits))}
            onCells={(text) => onChange(withPastedCells(table, row, index, text))}
          />
        ))}
      </div>
    );
  }

  const isAll = selection.size > 0 && selection.size >= rows.length;
  const style = {
    '--columns': columns.length,
    '--column-width': block.name === 'signals' ? '132px' : '190px',
  } as CSSProperties;
  return (
    <div
      ref={scroller}
      role="table"
      aria-label={block.title}
      aria-rowcount={rows.length + 1}
      className={classes.table}
      style={style}
    >
      <div role="row" aria-rowindex={1} className={classes.head}>
        <div role="columnheader" className={classes.tick}>
          <Checkbox
            size="xs"
            aria-label="Select all steps"
            checked={isAll}
            indeterminate={selection.size > 0 && !isAll}
            onChange={() => onSelect(new Set(isAll ? [] : rows.map((place) => steps[place].step)))}
          />
        </div>
        <div role="columnheader" className={classes.number}>
          Step
        </div>
        {columns.map((column) => (
          <div
            role="columnheader"
            key={pathOf(column)}
            title={ignored.get(column.field) ?? STEP_FIELDS[column.field].comment}
          >
            <span className={classes.heading}>
              {column.label}
              <small>
                {[column.index === undefined && column.field, column.unit]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            </span>
            {!column.isList && (
              <IconButton
                label={`Paste whole column into ${column.label}`}
                icon={IconClipboard}
                disabled={ignored.has(column.field)}
                onClick={() => void pasteFromClipboard(column)}
              />
            )}
          </div>
        ))}
      </div>
      <div role="rowgroup" className={classes.body} style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => renderRow(index, start))}
      </div>
    </div>
  );
}
