import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { User } from '../../model/api/accounts.ts';
import { verifyEmail } from '../api/accounts.ts';
import { hasStatus } from '../api/client.ts';
import { queryClient, tellOtherTabs, USER_KEY } from '../api/queryClient.ts';
import { Loading } from '../components/Loading.tsx';
import { AccountPage } from './AccountPage.tsx';
import { useUser } from './userContext.ts';

/**
 * A link that fails does not mean that the address is unconfirmed: an earlier visit may have
 * confirmed it.
 */
function explainFailure(error: Error, user: User | null): { title: string; subtitle: string } {
  if (!hasStatus(error, 400))
    return { title: 'The link could not be checked', subtitle: error.message };
  return {
    title: 'This link no longer works',
    subtitle: user?.email_verified
      ? `You need no new one: ${user.email} is confirmed.`
      : 'If your address is not confirmed yet, the user menu can send you a new one.',
  };
}

export function VerifyEmailPage(): ReactNode {
  const token = useSearchParams()[0].get('token') ?? '';
  const user = useUser();
  const { mutate, data, error } = useMutation({
    mutationFn: () => verifyEmail({ token }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: USER_KEY }).then(tellOtherTabs),
    meta: { showsError: () => true },
  });
  useEffect(() => mutate(), [mutate]);

  if (!data && !error) return <Loading height="100vh" />;
  const { title, subtitle } = data
    ? { title: 'Your address is confirmed', subtitle: data.email }
    : explainFailure(error!, user);
  return (
    <AccountPage title={title} subtitle={subtitle}>
      <Button component={Link} href="/app">
        Continue
      </Button>
    </AccountPage>
  );
}
