import { ColorPicker, ColorSwatch, Popover, Select, Switch, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useEntry, type Reading } from '../../components/fields/useEntry.ts';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

function readColour(text: string): Reading<string> {
  const digits = /^#?([\da-f]{6}(?:[\da-f]{2})?)$/i.exec(text.trim())?.[1];
  return digits ? { value: `#${digits}` } : { fault: 'Enter a color such as #1f77b4' };
}

export function ColourField({ label, value, onChange }: FieldProps<string>): ReactNode {
  const { props, discard } = useEntry({ text: value, read: readColour, onCommit: onChange });
  const [isPicking, setIsPicking] = useState(false);
  const swatch = (
    <Popover
      opened={isPicking}
      onChange={setIsPicking}
      position="bottom-start"
      shadow="md"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <ColorSwatch
          component="button"
          type="button"
          color={value}
          size={18}
          aria-label={`Pick the ${label.toLowerCase()}`}
          style={{ cursor: 'pointer' }}
          onClick={() => setIsPicking(!isPicking)}
        />
      </Popover.Target>
      <Popover.Dropdown p="sm">
        <ColorPicker
          format="hexa"
          value={value}
          saturationLabel="Saturation and brightness"
          hueLabel="Hue"
          alphaLabel="Opacity"
          // Escape closes the picker, and not the dialog around it.
          onFocus={({ target }) => target.setAttribute('data-mantine-stop-propagation', 'true')}
          onChange={(colour) => {
            discard();
            onChange(colour);
          }}
        />
      </Popover.Dropdown>
    </Popover>
  );
  return (
    <TextInput
      label={label}
      autoComplete="off"
      leftSection={swatch}
      leftSectionPointerEvents="all"
      {...props}
    />
  );
}

export function OptionField<Value extends string>({
  options,
  onChange,
  ...rest
}: FieldProps<Value> & { options: Value[] }): ReactNode {
  return (
    <Select
      {...rest}
      allowDeselect={false}
      data={options as string[]}
      onChange={(value) => onChange(value as Value)}
    />
  );
}

export function Toggle({ label, value, onChange }: FieldProps<boolean>): ReactNode {
  return (
    <Switch
      label={label}
      checked={value}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
