import { Paper, Table, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useSweepPage } from '../api/sweeps.ts';
import { NameLink } from '../components/NameLink.tsx';
import { PageControls } from '../components/PageControls.tsx';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { sweepPath } from '../scenarios/address.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { SweepProgress } from './SweepProgress.tsx';

const PAGE_SIZE = 10;

/** It shows nothing in a workspace that has no sweep. */
export function SweepList(): ReactNode {
  const [page, setPage] = useState(1);
  const { data, error } = useSweepPage(useWorkspace().id, { page, page_size: PAGE_SIZE });
  if (!error && !data?.count) return null;
  return (
    <>
      <Title order={2} mt="xl" mb="md">
        Sweeps
      </Title>
      {!data && <ErrorAlert title="The sweeps could not be loaded" error={error} />}
      {data && (
        <Paper withBorder style={{ overflow: 'hidden' }}>
          <Table
            aria-label="Sweeps"
            horizontalSpacing="md"
            verticalSpacing={10}
            highlightOnHover
            tabularNums
          >
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Name</Table.Th>
                <Table.Th visibleFrom="sm">Twin</Table.Th>
                <Table.Th visibleFrom="md">Varies</Table.Th>
                <Table.Th visibleFrom="lg">Created</Table.Th>
                <Table.Th>Runs</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {data.results.map((sweep) => (
                <Table.Tr key={sweep.id}>
                  <Table.Td>
                    <NameLink href={sweepPath(sweep.id)}>{sweep.name}</NameLink>
                  </Table.Td>
                  <Table.Td visibleFrom="sm">{sweep.twin_name}</Table.Td>
                  <Table.Td visibleFrom="md">
                    {sweep.parameters.map(({ label }) => label).join(', ')}
                  </Table.Td>
                  <Table.Td visibleFrom="lg">
                    <Timestamp time={sweep.created_at} />
                  </Table.Td>
                  <Table.Td>
                    <SweepProgress sweep={sweep} />
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Paper>
      )}
      <PageControls
        pages={Math.ceil((data?.count ?? 0) / PAGE_SIZE)}
        page={page}
        onChange={setPage}
      />
    </>
  );
}
