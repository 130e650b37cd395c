import { Badge, Group, Table, UnstyledButton } from '@mantine/core';
import { IconFlag } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { PageControls } from '../components/PageControls.tsx';
import type { Sweep, SweepPoint } from '../../model/api/sweeps.ts';
import { FIGURE_NAMES, FIGURES } from '../../model/sweep/figures.ts';
import { shownNumber, toShown, withUnit } from '../charts/shownUnits.ts';
import { GraphsLink } from './GraphsLink.tsx';
import { STATUSES } from './SweepProgress.tsx';
import classes from './sweeps.module.css';

const PAGE_SIZE = 25;

export function PointBadge({ point: { status, warnings } }: { point: SweepPoint }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      <Badge color={STATUSES[status].color} miw="max-content">
        {STATUSES[status].label}
      </Badge>
      {warnings.length > 0 && (
        <IconFlag size={14} color="var(--mantine-color-orange-text)" title={warnings.join('\n')} />
      )}
    </Group>
  );
}

interface Props {
  sweep: Sweep;
  chosen?: number;
  onChoose: (number: number) => void;
}

export function RunTable({
  sweep: { id, parameters, points },
  chosen,
  onChoose,
}: Props): ReactNode {
  const [page, setPage] = useState(1);
  return (
    <>
      <Table.ScrollContainer minWidth={0} type="native">
        <Table
          className={classes.runs}
          highlightOnHover
          tabularNums
          verticalSpacing={6}
          horizontalSpacing="sm"
        >
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Run</Table.Th>
              {parameters.map((parameter) => (
                <Table.Th key={parameter.name} ta="right">
                  {withUnit(parameter)}
                </Table.Th>
              ))}
              <Table.Th pl="lg">Status</Table.Th>
              <Table.Th>Graphs</Table.Th>
              {FIGURE_NAMES.map((name) => (
                <Table.Th key={name} ta="right">
                  {withUnit(FIGURES[name])}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {points.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((point) => (
              <Table.Tr
                key={point.number}
                data-chosen={point.number === chosen || undefined}
                onClick={() => onChoose(point.number)}
              >
                <Table.Td>
                  <UnstyledButton fz="sm" fw={500} aria-label={`Details of run ${point.number}`}>
                    {point.number}
                  </UnstyledButton>
                </Table.Td>
                {parameters.map((parameter, k) => (
                  <Table.Td key={parameter.name} ta="right" fw={500}>
                    {shownNumber(toShown(parameter, point.values[k]), 6)}
                  </Table.Td>
                ))}
                <Table.Td pl="lg" title={point.reason ?? undefined}>
                  <PointBadge point={point} />
                </Table.Td>
                <Table.Td>
                  <GraphsLink sweepId={id} point={point} />
                </Table.Td>
                {FIGURE_NAMES.map((name) => {
                  const value = point.figures?.[name];
                  return (
                    <Table.Td key={name} ta="right">
                      {typeof value === 'number' && shownNumber(toShown(FIGURES[name], value))}
                    </Table.Td>
                  );
                })}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <PageControls pages={Math.ceil(points.length / PAGE_SIZE)} page={page} onChange={setPage} />
    </>
  );
}
