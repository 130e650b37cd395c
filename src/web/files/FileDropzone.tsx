import '@mantine/dropzone/styles.css';
import { Dropzone, type DropzoneProps } from '@mantine/dropzone';
import type { ReactNode } from 'react';
import { hasHdf5Extension, HDF5_EXTENSIONS, UNSUPPORTED_FILE } from '../../model/uploadRules.ts';
import { notifyError } from '../api/notifications.ts';

type Props = Omit<DropzoneProps, 'onDrop'> & { onFile: (file: File) => void };

/** Takes one HDF5 file. Browsers give such files no media type, so the name decides. */
export function FileDropzone({ onFile, ...props }: Props): ReactNode {
  function receive(files: File[]): void {
    if (files.length > 1) return notifyError('Upload one file at a time.', 'Too many files');
    if (files.length === 1 && hasHdf5Extension(files[0].name)) return onFile(files[0]);
    notifyError(UNSUPPORTED_FILE.message, UNSUPPORTED_FILE.title);
  }
  return (
    <Dropzone
      onDrop={receive}
      useFsAccessApi={false}
      inputProps={{ accept: HDF5_EXTENSIONS.join(), multiple: false, 'aria-label': 'HDF5 file' }}
      {...props}
    />
  );
}
