import { Button, FileButton } from '@mantine/core';
import { useRef, useState, type ReactNode } from 'react';
import { EMPTY_REPLICA } from '../../../model/replica/replica.ts';
import { notifyError } from '../../api/notifications.ts';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { replaceReplica } from '../editor/commands.ts';
import { useEditor } from '../editorContext.ts';
import { LoadDialog, SaveDialog } from './CloudDialogs.tsx';
import { TwinsDialog } from './TwinsDialog.tsx';
import { exportReplica, importReplica } from './replicaFiles.ts';

const PLAIN = { variant: 'default', size: 'xs', px: 10 } as const;

export function DocumentActions({ signedIn }: { signedIn: boolean }): ReactNode {
  const editor = useEditor();
  const [dialog, setDialog] = useState<'load' | 'save' | 'twins'>();
  const resetPicker = useRef<() => void>(null);
  const close = (): void => setDialog(undefined);

  function open(file: File | null): void {
    if (!file) return;
    importReplica(file).then(
      (replica) => replaceReplica(editor, replica),
      (error) => notifyError(error, `${file.name} was not imported`),
    );
    resetPicker.current?.();
  }

  return (
    <>
      <Button {...PLAIN} onClick={() => replaceReplica(editor, EMPTY_REPLICA)}>
        New Replica
      </Button>
      <Button {...PLAIN} onClick={() => setDialog('twins')}>
        Open twin
      </Button>
      <Button {...PLAIN} disabled={!signedIn} onClick={() => setDialog('load')}>
        Load from cloud
      </Button>
      <Button {...PLAIN} disabled={!signedIn} onClick={() => allFieldsValid() && setDialog('save')}>
        Save to cloud
      </Button>
      <FileButton
        accept=".json,application/json"
        resetRef={resetPicker}
        onChange={open}
        inputProps={{ 'aria-label': 'Replica file' }}
      >
        {(picker) => (
          <Button {...PLAIN} {...picker}>
            Import from file
          </Button>
        )}
      </FileButton>
      <Button
        {...PLAIN}
        onClick={() => allFieldsValid() && exportReplica(editor.getState().replica)}
      >
        Export to file
      </Button>
      {dialog === 'twins' && <TwinsDialog onClose={close} />}
      {dialog === 'load' && <LoadDialog onClose={close} />}
      {dialog === 'save' && <SaveDialog onClose={close} />}
    </>
  );
}
