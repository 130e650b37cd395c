import '@mantine/dropzone/styles.css';
import { Dropzone, type DropzoneProps } from '@mantine/dropzone';
import type { ReactNode } from 'react';
import { notifyError } from '../api/notifications.ts';

type Props = Omit<DropzoneProps, 'onDrop'> & { onFile: (file: File) => void };

/** Takes one file of any name, since the server tells its format from its content. */
export function FileDropzone({ onFile, ...props }: Props): ReactNode {
  function receive(files: File[]): void {
    if (files.length > 1) return notifyError('Upload one file at a time.', 'Too many files');
    if (files.length === 1) onFile(files[0]);
  }
  return (
    <Dropzone
      onDrop={receive}
      useFsAccessApi={false}
      inputProps={{ multiple: false, 'aria-label': 'HDF5 file' }}
      {...props}
    />
  );
}
