import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useUser } from '../accounts/userContext.ts';
import { useSiteConfig } from '../api/site.ts';
import { FeedbackDialog } from '../shell/FeedbackDialog.tsx';
import { ContactAddress } from './ContactAddress.tsx';

export function Contacts(): ReactNode {
  const [writing, setWriting] = useState(false);
  const version = useSiteConfig()?.version;
  return (
    <>
      <h2>Who to ask</h2>
      <p>
        For access to a workspace, ask its owner. For an account, a lost password or a fault, write
        to <ContactAddress />. Say what you did and what you saw, and that this is Separatrix{' '}
        {version}.
      </p>
      {useUser() && (
        <Button mt="sm" onClick={() => setWriting(true)}>
          Send feedback
        </Button>
      )}
      {writing && <FeedbackDialog onClose={() => setWriting(false)} />}
    </>
  );
}
