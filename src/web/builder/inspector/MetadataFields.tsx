import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { ELEMENTS, FIELDS, type NumericField } from '../../../model/replica/elements.ts';
import type { Metadata, Shape } from '../../../model/replica/replica.ts';
import { wallThickness } from '../../../twins/drawn/toMachine.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { TextField } from '../../components/fields/TextField.tsx';
import { changeShapes } from '../editor/state.ts';
import { useEditor } from '../editorContext.ts';

/**
 * The metadata of shapes of one element. A field in which they differ is blank, and an entry sets
 * it for all of them.
 */
export function MetadataFields({ shapes }: { shapes: Shape[] }): ReactNode {
  const editor = useEditor();
  const [{ element, id, metadata }] = shapes;
  const change = (field: string, changed: (shape: Shape) => Partial<Shape>): void =>
    changeShapes(
      editor,
      shapes.map((shape) => ({ ...shape, ...changed(shape) })),
      `${field} ${id}`,
    );
  const setMetadata = (field: keyof Metadata, value: string | number): void =>
    change(field, (shape) => ({ metadata: { ...shape.metadata!, [field]: value } }));

  function common(read: (shape: Shape) => number | undefined): {
    value?: number;
    placeholder: string;
  } {
    const values = new Set(shapes.map((shape) => read(shape) || undefined));
    return values.size > 1
      ? { placeholder: 'Mixed' }
      : { value: [...values][0], placeholder: 'Not entered' };
  }

  return (
    <>
      {shapes.length === 1 && (
        <TextField
          size="xs"
          label="Name"
          maxLength={100}
          value={metadata!.name}
          onChange={(name) => setMetadata('name', name)}
        />
      )}
      <SimpleGrid cols={2} spacing="sm" verticalSpacing="sm">
        {ELEMENTS[element].fields!.map((field) => {
          const { value, placeholder } = common((shape) => shape.metadata![field]);
          return (
            <NumberField
              size="xs"
              key={field}
              {...(FIELDS[field] as NumericField)}
              {...{ value, placeholder }}
              min={field === 'kpb' ? undefined : 0}
              onChange={(entered) => setMetadata(field, entered)}
              onClear={() => setMetadata(field, 0)}
            />
          );
        })}
        {element === 'vessel' && (
          <NumberField
            size="xs"
            label="Wall thickness"
            unit="mm"
            min={0}
            value={undefined}
            {...common(wallThickness)}
            onChange={(entered) => change('thickness', () => ({ thickness: entered || undefined }))}
            onClear={() => change('thickness', () => ({ thickness: undefined }))}
          />
        )}
      </SimpleGrid>
    </>
  );
}
