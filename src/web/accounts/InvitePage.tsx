import { Button, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { ROLE_DETAILS } from '../../model/roles.ts';
import { isFinalRefusal, queryClient, tellOtherTabs } from '../api/queryClient.ts';
import { getInvite, joinWorkspace, workspacesQuery } from '../api/workspaces.ts';
import { Loading } from '../components/Loading.tsx';
import { AccountPage } from './AccountPage.tsx';
import { fullName, useUser } from './userContext.ts';

const JOIN_RETRIES = 3;

function UnusableInvite({ error }: { error: Error }): ReactNode {
  return (
    <AccountPage title="This invite cannot be used" subtitle={error.message}>
      <Button component={Link} href="/app">
        Continue to Separatrix
      </Button>
    </AccountPage>
  );
}

function Join({ token }: { token: string }): ReactNode {
  const [, navigate] = useLocation();
  const { mutate, error } = useMutation({
    mutationFn: () => joinWorkspace({ token }),
    retry: (failures, failure) => failures < JOIN_RETRIES && !isFinalRefusal(failure),
    networkMode: 'online',
    async onSuccess({ workspace }) {
      tellOtherTabs();
      await queryClient.prefetchQuery({ ...workspacesQuery, staleTime: 0 });
      navigate(`/app/${workspace}`, { replace: true });
    },
    meta: { showsError: () => true },
  });
  useEffect(() => mutate(), [mutate]);
  return error ? <UnusableInvite error={error} /> : <Loading height="100vh" />;
}

function Offer({ token }: { token: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['invite', token],
    queryFn: () => getInvite({ token }),
  });
  if (error) return <UnusableInvite error={error} />;
  if (!data) return <Loading height="100vh" />;

  const { label, description } = ROLE_DETAILS[data.role];
  const query = new URLSearchParams({ invite: token });
  return (
    <AccountPage title="You are invited">
      <Text size="sm">
        {fullName(data.owner)} invites you to the workspace <b>{data.workspace.name}</b>.
      </Text>
      <Text size="sm" c="dimmed">
        Your role: {label}. {description}
      </Text>
      {data.admits_new_accounts ? (
        <Button component={Link} href={`/register?${query}`}>
          Create an account and join
        </Button>
      ) : (
        <Text size="sm" c="dimmed">
          This invite is for people who have an account. If you have none, ask the administrator of
          this server for one.
        </Text>
      )}
      <Button component={Link} href={`/login?${query}`} variant="default">
        Sign in and join
      </Button>
    </AccountPage>
  );
}

export function InvitePage({ token }: { token: string }): ReactNode {
  return useUser() ? <Join token={token} /> : <Offer token={token} />;
}
