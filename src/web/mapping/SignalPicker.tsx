import { Button, Group, NativeSelect } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import { allFieldsValid } from '../components/fields/validity.ts';
import { mainItem, type Signal } from './draft.ts';
import { nameOf } from './sourceText.ts';

interface SignalPickerProps {
  signals: Signal[];
  index: number;
  onChange: (signals: Signal[], index: number) => void;
  onSelect: (index: number) => void;
}

function signalName(signal: Signal): string {
  const main = mainItem(signal);
  const given = main?.series_names?.length === 1 ? main.series_names[0] : undefined;
  return given ?? (main?.source ? nameOf(main.source) : 'new');
}

/** Chooses which of a graph's signals is edited. A new one starts with the coordinates of this one. */
export function SignalPicker({ signals, index, onChange, onSelect }: SignalPickerProps): ReactNode {
  const blank: Signal = {};
  for (const slot of [API_NAMES.time, API_NAMES.radial]) {
    const item = signals[index][slot];
    // The coordinate is only a first guess, which that of the new values may replace.
    if (item) blank[slot] = { ...item, byHand: false };
  }
  return (
    <Group gap="sm">
      {signals.length > 1 && (
        <>
          <NativeSelect
            size="xs"
            aria-label="Signal"
            maw={260}
            data={signals.map((signal, i) => ({
              value: String(i),
              label: `Signal ${i + 1} of ${signals.length}: ${signalName(signal)}`,
            }))}
            value={index}
            onChange={(event) => allFieldsValid() && onSelect(Number(event.currentTarget.value))}
          />
          <Button
            size="xs"
            variant="default"
            onClick={() => onChange(signals.toSpliced(index, 1), Math.max(0, index - 1))}
          >
            Remove signal
          </Button>
        </>
      )}
      <Button
        size="xs"
        variant="default"
        leftSection={<IconPlus size={14} />}
        onClick={() => allFieldsValid() && onChange([...signals, blank], signals.length)}
      >
        Add signal
      </Button>
    </Group>
  );
}
