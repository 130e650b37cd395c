import { Anchor, Table, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { DataFile } from '../../model/api/files.ts';
import { formatFileSize } from '../../model/fileSize.ts';
import { RowMenuHeading } from '../components/RowMenu.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { FileMenu } from './FileMenu.tsx';
import { FileName, graphsPath } from './FileName.tsx';

export function FileTable({ files }: { files: DataFile[] }): ReactNode {
  return (
    <Table layout="fixed" horizontalSpacing="md" verticalSpacing={10} highlightOnHover tabularNums>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>File Name</Table.Th>
          <Table.Th w={200} visibleFrom="md">
            Created
          </Table.Th>
          <Table.Th w={200} visibleFrom="lg">
            Updated
          </Table.Th>
          <Table.Th w={110} ta="right">
            Size
          </Table.Th>
          <Table.Th w={84} ta="right" visibleFrom="xs">
            Graphs
          </Table.Th>
          <Table.Th w={130} visibleFrom="xs">
            <VisuallyHidden>Link to graphs</VisuallyHidden>
          </Table.Th>
          <RowMenuHeading />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {files.map((file) => (
          <Table.Tr key={file.id}>
            <Table.Td>
              <FileName file={file} />
            </Table.Td>
            <Table.Td visibleFrom="md">
              <Timestamp time={file.uploaded_on} />
            </Table.Td>
            <Table.Td visibleFrom="lg">
              <Timestamp time={file.last_update_time} />
            </Table.Td>
            <Table.Td ta="right">{formatFileSize(file.original_size)}</Table.Td>
            <Table.Td ta="right" visibleFrom="xs">
              {file.graphs.length}
            </Table.Td>
            <Table.Td ta="right" visibleFrom="xs">
              <Anchor component={Link} href={graphsPath(file)} size="sm">
                Open Graphs
              </Anchor>
            </Table.Td>
            <Table.Td px={0} lh={0}>
              <FileMenu file={file} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
