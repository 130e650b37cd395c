import '@mantine/dropzone/styles.css';
import { Dropzone, type DropzoneProps } from '@mantine/dropzone';
import type { ReactNode } from 'react';
import { notifyError } from '../../api/notifications.ts';

type Props = Omit<DropzoneProps, 'onDrop'> & { onFiles: (files: File[]) => void };

/** Takes files of any name, and all the files in a folder, since content decides what they are. */
export function FileDropzone({ onFiles, ...props }: Props): ReactNode {
  return (
    <Dropzone
      onDrop={onFiles}
      onError={() => notifyError('What you dropped cannot be read.')}
      activateOnClick={false}
      activateOnKeyboard={false}
      useFsAccessApi={false}
      inputProps={{ 'aria-label': 'Files to upload' }}
      {...props}
    />
  );
}
