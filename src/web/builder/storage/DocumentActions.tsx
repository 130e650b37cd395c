import { Button, FileButton, type ButtonProps } from '@mantine/core';
import {
  IconCloudDownload,
  IconCloudUpload,
  IconFileExport,
  IconFileImport,
  IconFilePlus,
  type Icon,
} from '@tabler/icons-react';
import { useRef, useState, type ReactNode } from 'react';
import { EMPTY_REPLICA } from '../../../model/replica/replica.ts';
import { notifyError } from '../../api/notifications.ts';
import { replaceReplica } from '../editor/commands.ts';
import { useEditor } from '../editorContext.ts';
import { LoadDialog, SaveDialog } from './CloudDialogs.tsx';
import { exportReplica, importReplica } from './replicaFiles.ts';

export const headerButton = (Glyph: Icon): ButtonProps => ({
  variant: 'default',
  size: 'xs',
  leftSection: <Glyph size={15} />,
});

export function DocumentActions({ signedIn }: { signedIn: boolean }): ReactNode {
  const editor = useEditor();
  const [dialog, setDialog] = useState<'load' | 'save'>();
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
      <Button {...headerButton(IconFilePlus)} onClick={() => replaceReplica(editor, EMPTY_REPLICA)}>
        New Replica
      </Button>
      <Button
        {...headerButton(IconCloudDownload)}
        disabled={!signedIn}
        onClick={() => setDialog('load')}
      >
        Load from cloud
      </Button>
      <Button
        {...headerButton(IconCloudUpload)}
        disabled={!signedIn}
        onClick={() => setDialog('save')}
      >
        Save to cloud
      </Button>
      <FileButton
        accept=".json,application/json"
        resetRef={resetPicker}
        onChange={open}
        inputProps={{ 'aria-label': 'Replica file' }}
      >
        {(picker) => (
          <Button {...headerButton(IconFileImport)} {...picker}>
            Import from file
          </Button>
        )}
      </FileButton>
      <Button
        {...headerButton(IconFileExport)}
        onClick={() => exportReplica(editor.getState().replica)}
      >
        Export to file
      </Button>
      {dialog === 'load' && <LoadDialog onClose={close} />}
      {dialog === 'save' && <SaveDialog onClose={close} />}
    </>
  );
}
