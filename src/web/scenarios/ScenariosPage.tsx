import { Button, Paper } from '@mantine/core';
import { IconPlus, IconTimelineEvent } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../components/EmptyState.tsx';
import { PageHeader } from '../components/PageHeader.tsx';
import { ContactAddress } from '../help/ContactAddress.tsx';

export default function ScenariosPage(): ReactNode {
  const button = (
    <Button disabled leftSection={<IconPlus size={18} />}>
      New Scenario
    </Button>
  );
  return (
    <>
      <PageHeader title="Scenarios" actions={button} />
      <Paper withBorder>
        <EmptyState
          icon={IconTimelineEvent}
          title="A discharge scenario builder is being worked on"
        >
          To say what you would need from it, write to <ContactAddress />.
        </EmptyState>
      </Paper>
    </>
  );
}
