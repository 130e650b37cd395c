import { Button, Switch } from '@mantine/core';
import { IconLink } from '@tabler/icons-react';
import { useId, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Shape } from '../../../model/replica/replica.ts';
import { TextField } from '../../components/fields/TextField.tsx';
import { connectCoils, joinIntoCircuit } from '../editor/commands.ts';
import { changeShapes } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';

const circuitsOf = (shapes: readonly Shape[]): string[] => [
  ...new Set(shapes.map(({ connection }) => connection?.circuit ?? '')),
];

export function CircuitFields({ coils }: { coils: Shape[] }): ReactNode {
  const editor = useEditor();
  const known = useEditorState(
    useShallow((state) => circuitsOf(state.replica.shapes).filter(Boolean)),
  );
  const listId = useId();
  const own = circuitsOf(coils);
  const circuit = own.length === 1 ? own[0] : '';
  const isReversed = coils.every(({ connection }) => connection?.winding === -1);
  const reverse = (): void =>
    changeShapes(
      editor,
      coils.map((coil) => ({ ...coil, connection: { circuit, winding: isReversed ? 1 : -1 } })),
    );

  return (
    <>
      <TextField
        size="xs"
        label="Circuit"
        description="Coils that name one circuit are in series."
        placeholder={own.length > 1 ? 'Mixed' : 'None'}
        maxLength={100}
        list={listId}
        value={circuit}
        onChange={(name) => connectCoils(editor, coils, name)}
      />
      <datalist id={listId}>
        {known.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
      {circuit && (
        <Switch size="xs" label="Wound the opposite way" checked={isReversed} onChange={reverse} />
      )}
      {!circuit && coils.length > 1 && (
        <Button
          variant="default"
          size="xs"
          leftSection={<IconLink size={15} />}
          onClick={() => joinIntoCircuit(editor)}
        >
          Join into a circuit
        </Button>
      )}
    </>
  );
}
