import { Button, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Redirect, useSearchParams } from 'wouter';
import { logIn } from '../api/accounts.ts';
import type { BodyOf } from '../api/contracts.ts';
import { useSiteConfig } from '../api/site.ts';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { required } from '../components/formErrors.ts';
import { AccountPage, TextLink } from './AccountPage.tsx';
import { becomeUser, useDestination } from './session.ts';
import { useUser } from './userContext.ts';

export function SignInPage(): ReactNode {
  const [query] = useSearchParams();
  const destination = useDestination();
  const closed =
    useSiteConfig()?.registration_open === false && !query.has('invite') && !query.has('admission');
  const form = useForm({
    initialValues: { email: '', password: '' },
    validate: {
      email: required('E-mail'),
      password: (text) => (text ? null : 'Password is required'),
    },
  });
  const signIn = useMutation({
    mutationFn: (body: BodyOf<'logIn'>) => logIn({ body }),
    onSuccess: becomeUser,
    meta: { showsError: () => true },
  });
  if (useUser()) return <Redirect to={destination} replace />;

  const footer = closed ? (
    'New accounts are by invitation. Ask the owner of a workspace for a link.'
  ) : (
    <>
      New here?{' '}
      <TextLink to={`/register${query.size > 0 ? `?${query}` : ''}`}>Create an account</TextLink>
    </>
  );
  return (
    <AccountPage
      title="Sign in"
      subtitle="View, compare and simulate tokamak data."
      footer={footer}
    >
      <form noValidate onSubmit={form.onSubmit((values) => signIn.mutate(values))}>
        <Stack>
          <ErrorAlert error={signIn.error} />
          <TextInput
            label="E-mail"
            inputMode="email"
            autoComplete="username"
            autoCapitalize="none"
            autoFocus
            {...form.getInputProps('email')}
          />
          <PasswordInput
            label="Password"
            autoComplete="current-password"
            {...form.getInputProps('password')}
          />
          <Button type="submit" loading={signIn.isPending} mt="xs">
            Sign in
          </Button>
        </Stack>
      </form>
      <TextLink to="/forgot-password">Forgot your password?</TextLink>
    </AccountPage>
  );
}
