import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DataFile } from '../../model/api/files.ts';
import { formatFileSize } from '../../model/fileSize.ts';
import { Dialog } from '../components/Dialog.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { givenFields } from './deviceFields.ts';

export function FileDetailsDialog({
  file,
  onClose,
}: {
  file: DataFile;
  onClose: () => void;
}): ReactNode {
  const rows: [string, ReactNode][] = [
    ['File name', file.original_file],
    ['Size', formatFileSize(file.original_size)],
    ['Created', <Timestamp key="created" time={file.uploaded_on} />],
    ['Updated', <Timestamp key="updated" time={file.last_update_time} />],
    ['Graphs', file.graphs.length],
    ['Source', file.file_source === 'simulated' ? 'Simulation' : 'Upload'],
    ...givenFields(file),
    ['Id for the API', file.id],
  ];
  return (
    <Dialog title="File details" size="lg" onClose={onClose}>
      <Table layout="fixed" verticalSpacing="sm">
        <Table.Tbody>
          {rows.map(([label, content]) => (
            <Table.Tr key={label}>
              <Table.Th scope="row" w={160}>
                {label}
              </Table.Th>
              <Table.Td style={{ whiteSpace: 'pre-wrap' }}>{content}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Dialog>
  );
}
