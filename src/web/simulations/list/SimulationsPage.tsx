import { Button, Paper } from '@mantine/core';
import { IconAtom2, IconPlus, IconSearch } from '@tabler/icons-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useSimulationPage } from '../../api/simulations.ts';
import { PageControls } from '../../components/PageControls.tsx';
import { EmptyState } from '../../components/EmptyState.tsx';
import { LoadFailure } from '../../components/LoadFailure.tsx';
import { Loading } from '../../components/Loading.tsx';
import { PageHeader } from '../../components/PageHeader.tsx';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { RunExampleButton } from '../RunExampleButton.tsx';
import { DetailsDialog } from './DetailsDialog.tsx';
import { RunFilters } from './RunFilters.tsx';
import { SimulationTable } from './SimulationTable.tsx';
import { useListAddress } from './useListAddress.ts';

const PAGE_SIZE = 10;
const INFO =
  'When a simulation ends, its output HDF5 file appears in Files, already mapped to Graphs.';

export default function SimulationsPage(): ReactNode {
  const { id: workspaceId, abilities } = useWorkspace();
  const [, navigate] = useLocation();
  const [{ page, search, status }, changeView] = useListAddress();
  const [openId, setOpenId] = useState<string>();
  const { data, error, refetch } = useSimulationPage(workspaceId, {
    page,
    page_size: PAGE_SIZE,
    search,
    status,
  });
  const pages = Math.max(1, Math.ceil((data?.count ?? Infinity) / PAGE_SIZE));
  // The last run of the last page may have been deleted.
  useEffect(() => {
    if (page > pages) changeView({ page: pages });
  });
  const opened = data?.results.find(({ id }) => id === openId);
  const create = {
    leftSection: <IconPlus size={18} />,
    disabled: !abilities.runSimulations,
    onClick: () => navigate('/simulations/new'),
  };

  function list(): ReactNode {
    if (error && !data)
      return (
        <LoadFailure title="The simulations could not be loaded" error={error} onRetry={refetch} />
      );
    if (!data) return <Loading height={240} />;
    if (data.count > 0) return <SimulationTable simulations={data.results} onOpen={setOpenId} />;
    if (search || status) {
      return (
        <EmptyState icon={IconSearch} title="Nothing found">
          No simulation matches this search and status.
        </EmptyState>
      );
    }
    const actions = (
      <>
        <Button {...create}>Create New Simulation</Button>
        <RunExampleButton />
      </>
    );
    return (
      <EmptyState icon={IconAtom2} title="No simulations found in this workspace" actions={actions}>
        Pick a machine and a preset, change what you like, and follow the plasma through time.
      </EmptyState>
    );
  }

  return (
    <>
      <PageHeader
        title="Simulations"
        info={INFO}
        actions={
          <>
            <RunFilters search={search} status={status} onChange={changeView} />
            <Button {...create}>New Simulation</Button>
          </>
        }
      />
      <Paper withBorder style={{ overflow: 'hidden' }}>
        {list()}
      </Paper>
      <PageControls
        pages={data ? pages : 0}
        page={page}
        onChange={(next) => changeView({ page: next })}
      />
      {opened && <DetailsDialog simulation={opened} onClose={() => setOpenId(undefined)} />}
    </>
  );
}
