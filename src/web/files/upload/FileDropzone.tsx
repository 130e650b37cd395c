import '@mantine/dropzone/styles.css';
import { Dropzone, type DropzoneProps } from '@mantine/dropzone';
import type { ChangeEvent, DragEvent, ReactNode } from 'react';
import { chosenFiles, droppedFiles, type Picked } from './pickedFiles.ts';

type Props = Omit<DropzoneProps, 'onDrop'> & {
  /** This is called at once, and the promise resolves when the folders have been listed. */
  onFiles: (files: Promise<Picked[]>, isOneFile: boolean) => void;
};

/** Takes files of any name, and all the files in a folder, since content decides what they are. */
export function FileDropzone({ onFiles, ...props }: Props): ReactNode {
  /** Takes the files itself. The dropzone gets only the items of a drag, which light it up. */
  async function receive(
    event: DragEvent | ChangeEvent<HTMLInputElement>,
  ): Promise<DataTransferItem[]> {
    if (!('dataTransfer' in event)) {
      const files = chosenFiles(event.target.files ?? []);
      if (files.length > 0) onFiles(Promise.resolve(files), files.length === 1);
      return [];
    }
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === 'file');
    if (event.type !== 'drop') return items;
    const isOneFile = items.length === 1 && !items[0].webkitGetAsEntry()?.isDirectory;
    onFiles(droppedFiles(event.dataTransfer), isOneFile);
    return [];
  }
  return (
    <Dropzone
      getFilesFromEvent={receive as DropzoneProps['getFilesFromEvent']}
      onDrop={() => {}}
      activateOnClick={false}
      activateOnKeyboard={false}
      useFsAccessApi={false}
      inputProps={{ 'aria-label': 'Files to upload' }}
      {...props}
    />
  );
}
