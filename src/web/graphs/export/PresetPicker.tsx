import { Button, Group, Select, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { allFieldsValid } from '../../components/fields/validity.ts';
import type { ImagePresets } from './useImagePresets.ts';

const MAX_TITLE = 100;

function NameForm({
  start,
  onSave,
  onCancel,
}: {
  start: string;
  onSave: (title: string) => void;
  onCancel: () => void;
}): ReactNode {
  const [title, setTitle] = useState(start);
  const { length } = title.trim();
  const error =
    (length === 0 && 'Name is required') ||
    (length > MAX_TITLE && `Name must be at most ${MAX_TITLE} characters`);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!error) onSave(title.trim());
      }}
    >
      <TextInput
        label="Preset name"
        autoFocus
        data-mantine-stop-propagation
        onKeyDown={({ key }) => key === 'Escape' && onCancel()}
        value={title}
        error={error}
        onChange={(event) => setTitle(event.currentTarget.value)}
      />
      <Group gap="sm" mt="sm" grow>
        <Button size="xs" variant="default" onClick={onCancel}>
          Cancel
        </Button>
        <Button size="xs" type="submit">
          Save
        </Button>
      </Group>
    </form>
  );
}

export function PresetPicker({ presets }: { presets: ImagePresets }): ReactNode {
  const [naming, setNaming] = useState<'add' | 'rename'>();
  const [refused, setRefused] = useState(false);
  const { all, selected } = presets;
  if (naming) {
    const onSave = (title: string): void => {
      presets[naming](title);
      setNaming(undefined);
      setRefused(false);
    };
    return (
      <NameForm
        start={naming === 'add' ? 'preset' : selected.title}
        onSave={onSave}
        onCancel={() => setNaming(undefined)}
      />
    );
  }
  return (
    <div>
      <Select
        label="Preset"
        allowDeselect={false}
        data={all.map(({ id, title }) => ({ value: id, label: title }))}
        value={selected.id}
        error={refused && 'Cannot delete the last preset.'}
        onChange={(id) => allFieldsValid() && presets.select(id!)}
      />
      <Group gap="sm" mt="sm" grow>
        <Button size="xs" variant="default" onClick={() => setNaming('add')}>
          Create
        </Button>
        <Button size="xs" variant="default" onClick={() => setNaming('rename')}>
          Rename
        </Button>
        <Button
          size="xs"
          variant="default"
          onClick={() => (all.length > 1 ? presets.remove() : setRefused(true))}
        >
          Delete
        </Button>
      </Group>
    </div>
  );
}
