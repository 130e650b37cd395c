import { Button, Paper, Table } from '@mantine/core';
import { IconPlus, IconTimelineEvent } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { ScenarioSummary } from '../../model/api/scenarios.ts';
import { getScenario, scenariosQuery } from '../api/scenarios.ts';
import { twinsQuery } from '../api/simulations.ts';
import { NameLink } from '../components/NameLink.tsx';
import { RowMenuHeading } from '../components/RowMenu.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import { PageHeader } from '../components/PageHeader.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { SweepList } from '../sweeps/SweepList.tsx';
import { scenarioPath } from './address.ts';
import { NewScenarioDialog } from './NewScenarioDialog.tsx';
import { ScenarioMenu } from './ScenarioMenu.tsx';

function ScenarioTable({ scenarios }: { scenarios: ScenarioSummary[] }): ReactNode {
  const workspace_id = useWorkspace().id;
  const { data: twins } = useQuery(twinsQuery(workspace_id));
  return (
    <Table aria-label="Scenarios" horizontalSpacing="md" verticalSpacing={10} highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Name</Table.Th>
          <Table.Th>Twin</Table.Th>
          <Table.Th visibleFrom="xs">Saved</Table.Th>
          <RowMenuHeading />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {scenarios.map((scenario) => (
          <Table.Tr key={scenario.id}>
            <Table.Td>
              <NameLink href={scenarioPath(scenario.id)}>{scenario.name}</NameLink>
            </Table.Td>
            <Table.Td>
              {twins && (twins.find(({ id }) => id === scenario.twin)?.name ?? 'Deleted')}
            </Table.Td>
            <Table.Td visibleFrom="xs">
              <Timestamp time={scenario.updated_at} />
            </Table.Td>
            <Table.Td px={0} lh={0}>
              <ScenarioMenu
                scenario={scenario}
                contentOf={async () =>
                  (await getScenario({ workspace_id, scenario_id: scenario.id })).content
                }
              />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export default function ScenariosPage(): ReactNode {
  const { id, abilities } = useWorkspace();
  const [isCreating, setCreating] = useState(false);
  const { data: scenarios, error, refetch } = useQuery(scenariosQuery(id));

  function list(): ReactNode {
    if (error && !scenarios)
      return (
        <LoadFailure title="The scenarios could not be loaded" error={error} onRetry={refetch} />
      );
    if (!scenarios) return <Loading height={240} />;
    if (scenarios.length > 0) return <ScenarioTable scenarios={scenarios} />;
    return (
      <EmptyState icon={IconTimelineEvent} title="No scenarios in this workspace">
        Describe the discharge that you want: its current, shape, density and heating. The designer
        finds the coil waveforms, and the simulator runs them.
      </EmptyState>
    );
  }

  const button = (
    <Button
      disabled={!abilities.runSimulations}
      leftSection={<IconPlus size={18} />}
      onClick={() => setCreating(true)}
    >
      New Scenario
    </Button>
  );
  return (
    <>
      <PageHeader title="Scenarios" actions={button} />
      <Paper withBorder style={{ overflow: 'hidden' }}>
        {list()}
      </Paper>
      <SweepList />
      {isCreating && <NewScenarioDialog onClose={() => setCreating(false)} />}
    </>
  );
}
