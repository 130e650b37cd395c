import { Anchor, Table, UnstyledButton, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { SimulationSummary } from '../../../model/api/simulations.ts';
import { RowMenuHeading } from '../../components/RowMenu.tsx';
import { Timestamp } from '../../components/Timestamp.tsx';
import { graphsPath } from '../../files/FileName.tsx';
import { RunFlags } from './RunFlags.tsx';
import { RunMenu } from './RunMenu.tsx';
import { StatusBadge } from './StatusBadge.tsx';

interface Props {
  simulations: SimulationSummary[];
  onOpen: (id: string) => void;
}

export function SimulationTable({ simulations, onOpen }: Props): ReactNode {
  return (
    <Table horizontalSpacing="md" verticalSpacing={10} highlightOnHover tabularNums>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Name</Table.Th>
          <Table.Th visibleFrom="xs">Digital Replica</Table.Th>
          <Table.Th visibleFrom="lg">Simulation Type</Table.Th>
          <Table.Th visibleFrom="lg">Simulator</Table.Th>
          <Table.Th visibleFrom="md">Preset</Table.Th>
          <Table.Th visibleFrom="lg">Created</Table.Th>
          <Table.Th>Status</Table.Th>
          <Table.Th ta="right" visibleFrom="sm">
            Graphs
          </Table.Th>
          <Table.Th visibleFrom="xs">
            <VisuallyHidden>Link to graphs</VisuallyHidden>
          </Table.Th>
          <RowMenuHeading />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {simulations.map((simulation) => (
          <Table.Tr
            key={simulation.id}
            style={{ cursor: 'pointer' }}
            onClick={() => onOpen(simulation.id)}
          >
            <Table.Td>
              <UnstyledButton
                fz="sm"
                fw={500}
                aria-haspopup="dialog"
                style={{ overflowWrap: 'anywhere' }}
              >
                {simulation.name}
              </UnstyledButton>
            </Table.Td>
            <Table.Td visibleFrom="xs">{simulation.digital_twin.name}</Table.Td>
            <Table.Td visibleFrom="lg">{simulation.type.name}</Table.Td>
            <Table.Td visibleFrom="lg">{simulation.simulator.name}</Table.Td>
            <Table.Td visibleFrom="md" style={{ overflowWrap: 'anywhere' }}>
              {simulation.preset.name}
            </Table.Td>
            <Table.Td visibleFrom="lg">
              <Timestamp time={simulation.created_at} />
            </Table.Td>
            <Table.Td>
              <StatusBadge simulation={simulation} />
              <RunFlags simulation={simulation} />
            </Table.Td>
            <Table.Td ta="right" visibleFrom="sm">
              {simulation.file?.graphs.length}
            </Table.Td>
            <Table.Td ta="right" visibleFrom="xs">
              {simulation.file && (
                <Anchor
                  component={Link}
                  href={graphsPath(simulation.file)}
                  size="sm"
                  style={{ whiteSpace: 'nowrap' }}
                >
                  Open Graphs
                </Anchor>
              )}
            </Table.Td>
            <Table.Td px={0} lh={0} onClick={(event) => event.stopPropagation()}>
              <RunMenu run={simulation} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
