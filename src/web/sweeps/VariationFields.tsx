import { Group, Paper, SegmentedControl, Select, Stack } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Parameter } from '../../model/api/sweeps.ts';
import { MAX_SWEEP_POINTS } from '../../model/sweep/limits.ts';
import { shownUnit, shownValue } from '../charts/shownUnits.ts';
import { NumberField } from '../components/fields/NumberField.tsx';
import { TextField } from '../components/fields/TextField.tsx';
import { IconButton } from '../components/IconButton.tsx';
import { readList, rowFor, type VariationRow } from './variationRows.ts';

interface Props {
  row: VariationRow;
  /** The parameters that no other row has. */
  choices: Parameter[];
  isSampled: boolean;
  onChange: (change: Partial<VariationRow>) => void;
  onRemove?: () => void;
}

function faultOfList(text: string): string | undefined {
  const reading = readList(text);
  return 'fault' in reading ? reading.fault : undefined;
}

export function VariationFields({ row, choices, isSampled, onChange, onRemove }: Props): ReactNode {
  const { parameter } = row;
  const unit = shownUnit(parameter);
  return (
    <Paper withBorder p="sm" role="group" aria-label={parameter.label}>
      <Stack gap="sm">
        <Group gap="sm" align="flex-end">
          <Select
            flex="1 1 220px"
            label="Vary"
            description={
              parameter.value !== undefined &&
              `It is now ${shownValue(parameter, parameter.value)}.`
            }
            searchable
            allowDeselect={false}
            data={choices.map(({ name, label }) => ({ value: name, label: `${label} (${name})` }))}
            value={parameter.name}
            onChange={(chosen) => onChange(rowFor(choices.find(({ name }) => name === chosen)!))}
          />
          {!isSampled && (
            <SegmentedControl
              aria-label="Values as"
              data={['Range', 'List']}
              value={row.isList ? 'List' : 'Range'}
              onChange={(form) => onChange({ isList: form === 'List' })}
            />
          )}
          {onRemove && (
            <Group h={36}>
              <IconButton label={`Remove ${parameter.label}`} icon={IconX} onClick={onRemove} />
            </Group>
          )}
        </Group>
        {row.isList && !isSampled ? (
          <TextField
            key={parameter.name}
            label={unit ? `Values (${unit})` : 'Values'}
            value={row.list}
            validate={faultOfList}
            onChange={(list) => onChange({ list })}
          />
        ) : (
          <Group key={parameter.name} gap="sm" grow align="flex-start">
            <NumberField
              label={unit ? `From (${unit})` : 'From'}
              value={row.from}
              onChange={(from) => onChange({ from })}
            />
            <NumberField label="To" value={row.to} onChange={(to) => onChange({ to })} />
            {!isSampled && (
              <NumberField
                label="Count"
                whole
                min={2}
                max={MAX_SWEEP_POINTS}
                step={1}
                value={row.count}
                onChange={(count) => onChange({ count })}
              />
            )}
          </Group>
        )}
      </Stack>
    </Paper>
  );
}
