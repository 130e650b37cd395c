import { Group, NativeSelect, Select, SimpleGrid, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { memo, useState, type ReactNode } from 'react';
import type { DesignBasis } from '../../../model/api/scenarios.ts';
import { currentSign } from '../../../model/scenario/quantities.ts';
import { SETTING_FIELDS } from '../../../model/scenario/settings.ts';
import { INPUT_FIELDS, type InputField } from '../../../model/simulation/fields.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { IconButton } from '../../components/IconButton.tsx';
import { reverseCurrent, setSetting } from '../document/edits.ts';
import { useCanEdit, useDocumentState, useEdit } from './editorContext.ts';

const ALWAYS_SHOWN: InputField[] = ['h_mode', 'tritium_fraction'];
const DIRECTIONS = [
  { value: '1', label: 'Positive' },
  { value: '-1', label: 'Negative' },
];

function Setting({ field, value }: { field: InputField; value: unknown }): ReactNode {
  const edit = useEdit();
  const canEdit = useCanEdit();
  const { label, unit, comment, options } = INPUT_FIELDS[field];
  const given = typeof value === 'number' ? value : undefined;
  if (options) {
    const choices = options.map((option) => ({ ...option, value: String(option.value) }));
    const own =
      given === undefined || options.some((option) => option.value === given)
        ? []
        : [String(given)];
    return (
      <NativeSelect
        label={label}
        title={comment}
        disabled={!canEdit}
        data={[{ value: '', label: 'Default' }, ...choices, ...own]}
        value={String(given ?? '')}
        onChange={({ currentTarget: { value: chosen } }) =>
          edit(setSetting(field, chosen ? Number(chosen) : undefined))
        }
      />
    );
  }
  return (
    <NumberField
      {...{ label, unit }}
      title={comment}
      placeholder="Default"
      readOnly={!canEdit}
      value={given}
      onChange={(entered) => edit(setSetting(field, entered))}
      onClear={() => edit(setSetting(field, undefined))}
    />
  );
}

/** A setting that has no field here, such as a list, came from a file and can only be removed. */
function OtherSetting({ field, value }: { field: string; value: unknown }): ReactNode {
  const edit = useEdit();
  return (
    <Group gap="xs" mt="sm" wrap="nowrap">
      <Text size="sm" ff="monospace" truncate>
        {field}: {JSON.stringify(value)}
      </Text>
      {useCanEdit() && (
        <IconButton
          label={`Remove ${field}`}
          icon={IconX}
          onClick={() => edit(setSetting(field, undefined))}
        />
      )}
    </Group>
  );
}

export const Settings = memo(function Settings({ basis }: { basis: DesignBasis }) {
  const scenario = useDocumentState(({ content }) => content);
  const edit = useEdit();
  const canEdit = useCanEdit();
  const [added, setAdded] = useState<string[]>([]);
  const { settings = {} } = scenario;
  const isShown = (field: InputField): boolean =>
    ALWAYS_SHOWN.includes(field) || added.includes(field) || field in settings;
  const others = Object.entries(settings).filter(
    ([field, value]) => !SETTING_FIELDS.includes(field as InputField) || typeof value !== 'number',
  );
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3, lg: 5 }}>
        <NumberField
          label={`Toroidal field at R = ${Number(settings.center ?? basis.flat_top.center).toFixed(2)} m`}
          unit="T"
          readOnly={!canEdit}
          min={-100}
          max={100}
          value={scenario.b_tor}
          validate={(field) => (field === 0 ? 'It must not be zero' : undefined)}
          onChange={(b_tor) => edit((before) => ({ ...before, b_tor }))}
        />
        <NativeSelect
          label="Direction of the current"
          disabled={!canEdit}
          data={DIRECTIONS}
          value={currentSign(scenario)}
          onChange={() => edit(reverseCurrent)}
        />
        {SETTING_FIELDS.filter(isShown).map((field) => (
          <Setting key={field} field={field} value={settings[field]} />
        ))}
        {canEdit && (
          <Select
            key={added.length}
            label="Add a setting"
            placeholder="Search the input's fields"
            searchable
            data={SETTING_FIELDS.filter((field) => !isShown(field)).map((field) => ({
              value: field,
              label: `${INPUT_FIELDS[field].label} (${field})`,
            }))}
            onChange={(field) => field && setAdded([...added, field])}
          />
        )}
      </SimpleGrid>
      {others.map(([field, value]) => (
        <OtherSetting key={field} field={field} value={value} />
      ))}
    </>
  );
});
