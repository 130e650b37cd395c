import { Button, Switch, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { readTypedNumber } from '../../../model/typedNumber.ts';
import { Dialog, DialogActions } from '../../components/Dialog.tsx';
import { newStepFault } from './stepEdits.ts';

interface Props {
  suggestion: number;
  isTaken: (number: number) => boolean;
  onAdd: (number: number, isNull: boolean) => void;
  onClose: () => void;
}

export function AddStepDialog({ suggestion, isTaken, onAdd, onClose }: Props): ReactNode {
  const [text, setText] = useState(String(suggestion));
  const [isNull, setNull] = useState(false);
  const fault = newStepFault(text, isTaken);
  return (
    <Dialog title="Add step" size="sm" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (fault) return;
          onAdd(readTypedNumber(text)!, isNull);
          onClose();
        }}
      >
        <TextInput
          label="Step number"
          inputMode="numeric"
          data-autofocus
          value={text}
          error={fault}
          onFocus={(event) => event.currentTarget.select()}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        <Switch
          mt="md"
          label="Null step"
          description="Its values will be interpolated."
          checked={isNull}
          onChange={() => setNull(!isNull)}
        />
        <DialogActions onCancel={onClose}>
          <Button type="submit">Add</Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
