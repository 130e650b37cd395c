import { Button, Group, Loader, Text } from '@mantine/core';
import { IconFiles, IconFolder } from '@tabler/icons-react';
import { useRef, type ReactNode } from 'react';
import { FileDropzone } from './FileDropzone.tsx';
import { chosenFiles, type Picked } from './pickedFiles.ts';
import classes from './upload.module.css';

interface Props {
  disabled: boolean;
  isReading: boolean;
  onFiles: (files: Promise<Picked[]>) => void;
}

/** A browser's own dialog picks either files or a folder, so there is a button for each. */
export function FilePicker({ disabled, isReading, onFiles }: Props): ReactNode {
  const chooseFiles = useRef<() => void>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const button = { variant: 'default', size: 'xs', disabled };
  return (
    <>
      <FileDropzone
        openRef={chooseFiles}
        enablePointerEvents
        disabled={disabled}
        className={classes.picker}
        onFiles={onFiles}
      >
        <Group justify="center" gap="sm" role="status">
          {isReading && <Loader size="xs" />}
          <Text size="sm" fw={600}>
            {isReading ? 'Reading the files...' : 'Drop files, a folder or a zip'}
          </Text>
        </Group>
        <Group justify="center" gap="sm" mt="sm">
          <Button
            {...button}
            data-autofocus
            leftSection={<IconFiles size={16} />}
            onClick={() => chooseFiles.current?.()}
          >
            Choose files
          </Button>
          <Button
            {...button}
            leftSection={<IconFolder size={16} />}
            onClick={() => folderInput.current?.click()}
          >
            Choose folder
          </Button>
        </Group>
      </FileDropzone>
      <input
        ref={folderInput}
        type="file"
        hidden
        aria-label="Folder to upload"
        {...{ webkitdirectory: '' }}
        onChange={({ currentTarget }) => {
          onFiles(Promise.resolve(chosenFiles(currentTarget.files ?? [])));
          // The same folder can then be chosen again.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
