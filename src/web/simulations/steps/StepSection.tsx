import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { IconChartLine, IconPlus, IconSearch } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import { ignoredStepFields, isGiven } from '../../../model/simulation/enabling.ts';
import { HEATERS, type Heater } from '../../../model/simulation/stepFields.ts';
import { readTypedNumber } from '../../../model/typedNumber.ts';
import { allFieldsValid } from '../../components/fields/validity.ts';
import type { Draft, DraftStep } from '../input/draft.ts';
import { AddStepDialog } from './AddStepDialog.tsx';
import { columnsOf, heaterBlock, type Block } from './blocks.ts';
import { ColumnPicker } from './ColumnPicker.tsx';
import { rowsOf, withCellsCleared, withNewRow, withoutRows } from './stepEdits.ts';
import { StepPlot } from './StepPlot.tsx';
import { StepTable } from './StepTable.tsx';

interface Props {
  block: Block;
  draft: Draft;
  steps: DraftStep[];
  circuits: string[];
  showsComments: boolean;
  onChange: (steps: DraftStep[]) => void;
}

const SMALL = { size: 'xs', variant: 'default' } as const;

const isUsed = (heater: Heater, steps: DraftStep[]): boolean =>
  steps.some((step) => isGiven(step[heater]));

export function StepSection({
  block: section,
  draft,
  steps,
  circuits,
  showsComments,
  onChange,
}: Props): ReactNode {
  const coilOptions = circuits.map((label, index) => ({ value: String(index), label }));
  const [chosen, setChosen] = useState<string[]>(() =>
    section.name === 'heating'
      ? [HEATERS.find((heater) => isUsed(heater, steps)) ?? HEATERS[0]]
      : coilOptions.map(({ value }) => value),
  );
  const [selection, setSelection] = useState<ReadonlySet<unknown>>(new Set());
  const [sought, setSought] = useState('');
  const [isAdding, setAdding] = useState(false);
  const [showsPlot, setShowsPlot] = useState(false);

  const block = useMemo(
    () => (section.name === 'heating' ? heaterBlock(chosen[0] as Heater) : section),
    [section, chosen],
  );
  const rows = useMemo(() => rowsOf(steps, block), [steps, block]);
  const { control_mode } = draft;
  const columns = useMemo(
    () =>
      columnsOf(block, { control_mode }, circuits).filter(
        ({ field, index }) =>
          index === undefined || chosen.includes(field === 'signals' ? String(index) : field),
      ),
    [block, control_mode, circuits, chosen],
  );
  const rowOf = (number?: number): number =>
    rows.findIndex((place) => steps[place].step === number);
  const isTaken = (number: number): boolean => rowOf(number) >= 0;
  const found = sought.trim() === '' ? undefined : rowOf(readTypedNumber(sought) ?? NaN);
  const ignored = ignoredStepFields(draft);
  const reasons = new Set(block.fields.flatMap((field) => ignored.get(field) ?? []));

  const hidesCoils = block.name === 'signals' && columns.length < circuits.length;
  const selected = `${selection.size === rows.length ? 'all ' : ''}${selection.size} selected ${selection.size === 1 ? 'step' : 'steps'}`;

  /** Removes the selected rows, but keeps the values of coils that are not on show. */
  function removeSelected(): void {
    const isSelected = ({ step }: DraftStep): boolean => selection.has(step);
    const places = rows.filter((place) => isSelected(steps[place]));
    onChange(
      hidesCoils
        ? withCellsCleared(steps, places, columns, circuits.length)
        : withoutRows(steps, block, isSelected),
    );
    setSelection(new Set());
  }

  function add(number: number, isNull: boolean): void {
    onChange(withNewRow(steps, block, number, isNull, circuits.length));
    setSought(String(number));
  }

  return (
    <Stack gap="sm">
      {showsComments && (
        <Text size="xs" c="dimmed">
          {block.comment} An empty cell is interpolated between the steps that give it, and holds
          after the last.
        </Text>
      )}
      {reasons.size > 0 && (
        <Text size="xs" c="dimmed">
          Greyed-out values are ignored: {[...reasons].join('; ')}.
        </Text>
      )}
      {block.name === 'signals' && (
        <ColumnPicker
          multiple
          title="Coils"
          options={coilOptions}
          chosen={chosen}
          onChange={setChosen}
        />
      )}
      {block.name === 'heating' && (
        <ColumnPicker
          title="Heater"
          options={HEATERS.map((value) => ({
            value,
            label: value.toUpperCase(),
            isInUse: isUsed(value, steps),
          }))}
          chosen={chosen}
          onChange={(heaters) => {
            if (!allFieldsValid()) return;
            setChosen(heaters);
            setSelection(new Set());
          }}
        />
      )}
      <Group gap="sm" align="flex-start">
        <Button {...SMALL} leftSection={<IconPlus size={14} />} onClick={() => setAdding(true)}>
          Add step
        </Button>
        <TextInput
          size="xs"
          w={130}
          aria-label="find step"
          placeholder="find step"
          inputMode="numeric"
          leftSection={<IconSearch size={14} />}
          value={sought}
          error={found === -1 && 'No such step'}
          onChange={(event) => setSought(event.currentTarget.value)}
        />
        <Button
          {...SMALL}
          leftSection={<IconChartLine size={14} />}
          onClick={() => setShowsPlot(!showsPlot)}
        >
          {showsPlot ? 'Hide plot' : 'Show plot'}
        </Button>
        <Button
          {...SMALL}
          disabled={rows.length === 0}
          onClick={() =>
            setSelection(
              new Set(
                rows.map((place) => steps[place].step).filter((number) => !selection.has(number)),
              ),
            )
          }
        >
          Invert selection
        </Button>
        {selection.size > 0 && (
          <Button size="xs" color="red" variant="light" onClick={removeSelected}>
            {hidesCoils ? `Clear the shown coils in ${selected}` : `Remove ${selected}`}
          </Button>
        )}
        <Text size="xs" c="dimmed" ml="auto" lh="30px">
          {rows.length.toLocaleString('en')} {rows.length === 1 ? 'step' : 'steps'}
        </Text>
      </Group>
      {showsPlot && <StepPlot {...{ block, draft, steps, columns }} />}
      {rows.length > 0 && (
        <StepTable
          {...{ block, draft, steps, rows, columns, selection, isTaken, onChange }}
          circuits={circuits.length}
          found={found === -1 ? undefined : found}
          onSelect={setSelection}
        />
      )}
      {isAdding && (
        <AddStepDialog
          suggestion={rows.length > 0 ? Number(steps[rows.at(-1)!].step) + 1 : 0}
          isTaken={isTaken}
          onAdd={add}
          onClose={() => setAdding(false)}
        />
      )}
    </Stack>
  );
}
