import type { ReactNode } from 'react';
import type { DataFile } from '../../model/api/files.ts';
import { formatFileSize } from '../../model/fileSize.ts';
import { Dialog } from '../components/Dialog.tsx';
import { Facts } from '../components/Facts.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { givenFields } from './deviceFields.ts';

export function FileDetailsDialog({
  file,
  onClose,
}: {
  file: DataFile;
  onClose: () => void;
}): ReactNode {
  return (
    <Dialog title="File details" size="lg" onClose={onClose}>
      <Facts
        facts={{
          'File name': file.original_file,
          Size: formatFileSize(file.original_size),
          Created: <Timestamp time={file.uploaded_on} />,
          Updated: <Timestamp time={file.last_update_time} />,
          Graphs: file.graphs.length,
          Source: file.file_source === 'simulated' ? 'Simulation' : 'Upload',
          ...Object.fromEntries(givenFields(file)),
          'Id for the API': file.id,
        }}
      />
    </Dialog>
  );
}
