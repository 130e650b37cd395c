import { Button, PasswordInput, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Redirect, useSearchParams } from 'wouter';
import { register } from '../api/accounts.ts';
import type { BodyOf } from '../api/contracts.ts';
import { useSiteConfig } from '../api/site.ts';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { fieldErrors, hasFieldErrors, required } from '../components/formErrors.ts';
import { AccountPage, TextLink } from './AccountPage.tsx';
import { checkEmail, checkNewPassword, PASSWORD_HINT } from './rules.ts';
import { becomeUser, useDestination } from './session.ts';
import { useUser } from './userContext.ts';

export function RegisterPage(): ReactNode {
  const [query] = useSearchParams();
  const invite = query.get('invite') ?? undefined;
  const admission = query.get('admission') ?? undefined;
  const destination = useDestination();
  const closed = useSiteConfig()?.registration_open === false && !invite && !admission;
  const form = useForm({
    initialValues: { first_name: '', last_name: '', organization: '', email: '', password: '' },
    validate: {
      first_name: required('First name'),
      last_name: required('Last name'),
      email: checkEmail,
      password: checkNewPassword,
    },
  });
  const create = useMutation({
    mutationFn: (body: BodyOf<'register'>) => register({ body }),
    onSuccess: becomeUser,
    onError: (error) => form.setErrors(fieldErrors(error)),
    meta: { showsError: () => true },
  });
  if (useUser()) return <Redirect to={destination} replace />;

  const footer = (
    <>
      Already have an account?{' '}
      <TextLink to={`/login${query.size > 0 ? `?${query}` : ''}`}>Sign in</TextLink>
    </>
  );
  if (closed) {
    return (
      <AccountPage
        title="Registration is by invitation"
        subtitle="Ask the owner of a workspace, or the administrator of this server, for an invite link. A new server prints the link for its first account when it starts."
        footer={footer}
      />
    );
  }
  return (
    <AccountPage
      title="Create an account"
      subtitle="It comes with a workspace of your own."
      footer={footer}
    >
      <form
        noValidate
        onSubmit={form.onSubmit((values) => create.mutate({ ...values, invite, admission }))}
      >
        <Stack>
          {!hasFieldErrors(create.error) && <ErrorAlert error={create.error} />}
          <SimpleGrid cols={2}>
            <TextInput
              label="First name"
              autoComplete="given-name"
              autoFocus
              {...form.getInputProps('first_name')}
            />
            <TextInput
              label="Last name"
              autoComplete="family-name"
              {...form.getInputProps('last_name')}
            />
          </SimpleGrid>
          <TextInput
            label="Organization (optional)"
            autoComplete="organization"
            {...form.getInputProps('organization')}
          />
          <TextInput
            label="E-mail"
            inputMode="email"
            autoComplete="username"
            autoCapitalize="none"
            {...form.getInputProps('email')}
          />
          <PasswordInput
            label="Password"
            placeholder={PASSWORD_HINT}
            autoComplete="new-password"
            {...form.getInputProps('password')}
          />
          <Button type="submit" loading={create.isPending} mt="xs">
            Create account
          </Button>
        </Stack>
      </form>
    </AccountPage>
  );
}
