import { SimpleGrid, Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import type { PlasmaShape } from '../../../geometry/plasmaShape.ts';
import { type Replica, REPLICA_LIMITS } from '../../../model/replica/replica.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { edit } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';

const FAR = REPLICA_LIMITS.coordinate;

const FORMS = [
  { field: 'Elongation', label: 'elongation', min: 0.1, max: 5 },
  { field: 'Triangularity', label: 'triangularity', min: -1, max: 1 },
  { field: 'XPointSeverity', label: 'X-point severity', min: 0, max: 3 },
] as const;

export function PlasmaShapeFields(): ReactNode {
  const editor = useEditor();
  const shape = useEditorState((state) => state.replica.plasmaShape);
  const change = (changes: Partial<Replica['plasmaShape']>): void =>
    edit(editor, `plasma ${Object.keys(changes).join()}`, (replica) =>
      Object.assign(replica.plasmaShape, changes),
    );
  const bind = (field: keyof PlasmaShape) => ({
    value: shape[field],
    onChange: (value: number) => change({ [field]: value, show: true }),
  });

  return (
    <>
      <Switch
        size="xs"
        label="Show plasma outline"
        checked={shape.show}
        onChange={() => change({ show: !shape.show })}
      />
      <SimpleGrid cols={3} spacing="sm">
        <NumberField size="xs" label="R" unit="mm" min={1} max={FAR} {...bind('R')} />
        <NumberField size="xs" label="Z" unit="mm" min={-FAR} max={FAR} {...bind('Z')} />
        <NumberField size="xs" label="a" unit="mm" min={1} max={FAR} {...bind('a')} />
      </SimpleGrid>
      {FORMS.map(({ field, label, ...range }) => (
        <SimpleGrid key={field} cols={2} spacing="sm">
          <NumberField size="xs" label={`Upper ${label}`} {...range} {...bind(`upper${field}`)} />
          <NumberField size="xs" label={`Lower ${label}`} {...range} {...bind(`lower${field}`)} />
        </SimpleGrid>
      ))}
    </>
  );
}
