import { Anchor, Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { AccountPage } from '../accounts/AccountPage.tsx';
import { signOut } from '../accounts/session.ts';
import { DetailsDialog } from './DetailsDialog.tsx';

export function NoWorkspaces(): ReactNode {
  const [creating, setCreating] = useState(false);
  const leave = useMutation({ mutationFn: signOut });
  const footer = (
    <Anchor component="button" size="sm" underline="always" onClick={() => leave.mutate()}>
      Log Out
    </Anchor>
  );
  return (
    <AccountPage
      title="No workspaces found"
      subtitle="Create one, or open an invite link from a colleague."
      footer={footer}
    >
      <Button onClick={() => setCreating(true)}>Create new workspace</Button>
      {creating && <DetailsDialog onClose={() => setCreating(false)} />}
    </AccountPage>
  );
}
