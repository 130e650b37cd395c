import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { API_GEOMETRY_NAMES } from '../../model/graphs/apiNames.ts';
import { GRAPH_KINDS, isGeometry, type GraphType } from '../../model/graphs/kinds.ts';
import type { Axis, AxisRole } from '../../model/graphs/mapping.ts';
import type { FileAddress } from '../api/files.ts';
import { NumberField } from '../components/fields/NumberField.tsx';
import { useEntry } from '../components/fields/useEntry.ts';
import { useSource } from './api.ts';
import { mainSlot, reassigned, swappable, swapped, withAxes, type Signal } from './draft.ts';
import classes from './mapping.module.css';
import { readRows, rowsText } from './rows.ts';
import { rolesOf, type Field } from './variables.ts';

const HELD = 'held';

interface RowsFieldProps {
  rows?: number[];
  length: number;
  onChange: (rows?: number[]) => void;
}

function RowsField({ rows, length, onChange }: RowsFieldProps): ReactNode {
  const { props } = useEntry({
    text: rowsText(rows),
    read: (text) => readRows(text, length),
    onCommit: onChange,
  });
  return (
    <TextInput
      size="xs"
      w={170}
      label="Rows to draw"
      placeholder="All, or 0, 2, 5-8"
      autoComplete="off"
      {...props}
    />
  );
}

interface AxesEditorProps {
  file: FileAddress;
  type: GraphType;
  fields: Field[];
  signal: Signal;
  checked: Signal;
  onChange: (signal: Signal) => void;
}

/** Lets the user say what each axis of the values runs along. */
export function AxesEditor(props: AxesEditorProps): ReactNode {
  const { file, type, fields, signal, checked, onChange } = props;
  const main = mainSlot(type);
  const holdsPositions = isGeometry(GRAPH_KINDS[type]);
  const item = signal[main];
  const shape = useSource(file, item?.source)?.shape ?? [];
  const long = [...shape.keys()].filter((axis) => shape[axis] > 1);
  if (!item || (long.length < 2 && !holdsPositions)) return null;
  const known = item.axes ?? checked[main]?.axes;
  const axes: Axis[] = known ?? shape.map(() => 0);
  const set = (index: number, axis: Axis): void =>
    onChange(withAxes(signal, type, axes, reassigned(axes, index, axis)));
  const canSwap = known && (holdsPositions ? checked[API_GEOMETRY_NAMES.z] : swappable(type, axes));

  return (
    <Group gap="sm" align="flex-start">
      {(long.length > 1 ? long : []).map((index) => (
        <Group key={index} gap={4} align="flex-start" wrap="nowrap">
          <NativeSelect
            size="xs"
            label={`Axis ${index} (${shape[index].toLocaleString('en-US')})`}
            data={[...rolesOf(type, fields), { value: HELD, label: 'Held at' }]}
            value={typeof axes[index] === 'number' ? HELD : axes[index]}
            onChange={({ currentTarget: { value } }) =>
              set(index, value === HELD ? 0 : (value as AxisRole))
            }
          />
          {typeof axes[index] === 'number' && (
            <NumberField
              size="xs"
              w={80}
              className={classes.unlabelled}
              aria-label={`Index along axis ${index}`}
              min={0}
              max={shape[index] - 1}
              whole
              step={1}
              value={axes[index]}
              onChange={(value) => set(index, value)}
            />
          )}
        </Group>
      ))}
      {axes.includes('series') && !holdsPositions && (
        <RowsField
          key={`${item.source} ${axes.indexOf('series')}`}
          rows={item.rows}
          length={shape[axes.indexOf('series')]}
          onChange={(rows) => onChange({ ...signal, [main]: { ...item, axes, rows } })}
        />
      )}
      <Button
        size="xs"
        variant="default"
        className={classes.unlabelled}
        leftSection={<IconArrowsExchange size={14} />}
        disabled={!canSwap}
        onClick={() => onChange(swapped(signal, type, { ...checked, [main]: { axes } }, shape))}
      >
        Swap axes
      </Button>
    </Group>
  );
}
