import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { verifyEmail } from '../api/accounts.ts';
import { queryClient, USER_KEY } from '../api/queryClient.ts';
import { Loading } from '../components/Loading.tsx';
import { AccountPage } from './AccountPage.tsx';

export function VerifyEmailPage(): ReactNode {
  const token = useSearchParams()[0].get('token') ?? '';
  const { mutate, data, error } = useMutation({
    mutationFn: () => verifyEmail({ token }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: USER_KEY }),
    meta: { showsError: () => true },
  });
  useEffect(() => mutate(), [mutate]);

  if (!data && !error) return <Loading height="100vh" />;
  return (
    <AccountPage
      title={data ? 'Your address is confirmed' : 'Your address was not confirmed'}
      lead={data?.email ?? `${error?.message} The user menu can send you a new one.`}
    >
      <Button component={Link} href="/app">
        Continue
      </Button>
    </AccountPage>
  );
}
