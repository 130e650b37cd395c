import { Button, Group, NativeSelect, NumberInput, TextInput } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { Axis, Role } from '../../model/graphs/mapping.ts';
import type { GraphType } from '../../model/graphs/template.ts';
import { useSource } from './api.ts';
import {
  isCurve,
  leadOf,
  parseRows,
  reassigned,
  swappable,
  swapped,
  withAxes,
  type Signal,
} from './draft.ts';
import { rolesOf, type Field } from './variables.ts';

const HELD = 'held';

function RowsInput(props: { rows?: number[]; onChange: (rows?: number[]) => void }): ReactNode {
  const [text, setText] = useState(props.rows?.join(', ') ?? '');
  return (
    <TextInput
      size="xs"
      w={150}
      label="Rows to draw"
      placeholder="All, or 0, 2, 5-8"
      value={text}
      error={parseRows(text) === null}
      onChange={({ currentTarget: { value } }) => {
        setText(value);
        const rows = parseRows(value);
        if (rows !== null) props.onChange(rows);
      }}
    />
  );
}

interface AxesEditorProps {
  file: string;
  type: GraphType;
  fields: Field[];
  signal: Signal;
  checked: Signal;
  onChange: (signal: Signal) => void;
}

/** What each axis of the values runs along. */
export function AxesEditor(props: AxesEditorProps): ReactNode {
  const { file, type, fields, signal, checked, onChange } = props;
  const lead = leadOf(type);
  const item = signal[lead];
  const shape = useSource(file, item?.source)?.shape ?? [];
  const long = [...shape.keys()].filter((axis) => shape[axis] > 1);
  if (!item || (long.length < 2 && !isCurve(type))) return null;
  const known = item.axes ?? checked[lead]?.axes;
  const axes: Axis[] = known ?? shape.map(() => 0);
  const set = (index: number, axis: Axis): void =>
    onChange(withAxes(signal, type, reassigned(axes, index, axis)));
  const canSwap = known && (isCurve(type) ? checked.y2 : swappable(type, axes));

  return (
    <Group gap="sm" align="flex-end">
      {(long.length > 1 ? long : []).map((index) => (
        <Group key={index} gap={4} align="flex-end" wrap="nowrap">
          <NativeSelect
            size="xs"
            label={`Axis ${index} (${shape[index].toLocaleString('en-US')})`}
            data={[...rolesOf(type, fields), { value: HELD, label: 'Held at' }]}
            value={typeof axes[index] === 'number' ? HELD : axes[index]}
            onChange={({ currentTarget: { value } }) =>
              set(index, value === HELD ? 0 : (value as Role))
            }
          />
          {typeof axes[index] === 'number' && (
            <NumberInput
              size="xs"
              w={72}
              aria-label={`Index along axis ${index}`}
              min={0}
              max={shape[index] - 1}
              allowDecimal={false}
              allowNegative={false}
              value={axes[index]}
              onChange={(value) => set(index, Number(value))}
            />
          )}
        </Group>
      ))}
      {axes.includes('series') && !isCurve(type) && (
        <RowsInput
          key={`${item.source} ${axes.indexOf('series')}`}
          rows={item.rows}
          onChange={(rows) => onChange({ ...signal, y: { ...item, rows } })}
        />
      )}
      <Button
        size="xs"
        variant="default"
        leftSection={<IconArrowsExchange size={14} />}
        disabled={!canSwap}
        onClick={() => onChange(swapped(signal, type, { ...checked, [lead]: { axes } }, shape))}
      >
        Swap axes
      </Button>
    </Group>
  );
}
