import { Button, Code, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { confirmPasswordReset, requestPasswordReset } from '../api/accounts.ts';
import type { BodyOf } from '../api/contracts.ts';
import { notifySuccess } from '../api/notifications.ts';
import { useSiteConfig } from '../api/site.ts';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { AccountPage, TextLink } from './AccountPage.tsx';
import { checkEmail, checkNewPassword, PASSWORD_HINT } from './rules.ts';
import { becomeUser } from './session.ts';

const backToSignIn = <TextLink to="/login">Back to sign-in</TextLink>;

export function ForgotPasswordPage(): ReactNode {
  const config = useSiteConfig();
  const form = useForm({ initialValues: { email: '' }, validate: { email: checkEmail } });
  const send = useMutation({
    mutationFn: (body: BodyOf<'requestPasswordReset'>) => requestPasswordReset({ body }),
    meta: { showsError: () => true },
  });

  if (config?.mail === false) {
    const contact = config.contact_email ? ` (${config.contact_email})` : '';
    return (
      <AccountPage title="Reset your password" footer={backToSignIn}>
        <Text size="sm">
          This server sends no e-mail. Its administrator{contact} can give you a new password with:
        </Text>
        <Code block>separatrix reset-password &lt;your e-mail&gt;</Code>
      </AccountPage>
    );
  }
  if (send.isSuccess) {
    return (
      <AccountPage
        title="Check your e-mail"
        subtitle={`If ${send.variables.email} has an account, the server will try to mail it a link, which works for an hour. If none arrives, ask the server's administrator.`}
        footer={backToSignIn}
      />
    );
  }
  return (
    <AccountPage
      title="Reset your password"
      subtitle="You will get a link to choose a new one."
      footer={backToSignIn}
    >
      <form noValidate onSubmit={form.onSubmit((values) => send.mutate(values))}>
        <Stack>
          <ErrorAlert error={send.error} />
          <TextInput
            label="E-mail"
            inputMode="email"
            autoComplete="username"
            autoFocus
            {...form.getInputProps('email')}
          />
          <Button type="submit" loading={send.isPending}>
            Send link
          </Button>
        </Stack>
      </form>
    </AccountPage>
  );
}

export function ResetPasswordPage(): ReactNode {
  const token = useSearchParams()[0].get('token') ?? '';
  const [, navigate] = useLocation();
  const form = useForm({
    initialValues: { new_password: '' },
    validate: { new_password: checkNewPassword },
  });
  const reset = useMutation({
    mutationFn: (body: BodyOf<'confirmPasswordReset'>) => confirmPasswordReset({ body }),
    onSuccess(user) {
      becomeUser(user);
      notifySuccess('Your password has been changed.');
      // The sign-in screen redirects into the app as soon as it knows the user.
      navigate('/login', { replace: true });
    },
    meta: { showsError: () => true },
  });
  return (
    <AccountPage
      title="Choose a new password"
      subtitle="This signs the account out everywhere, and deletes its API keys and unused invites. If its address was never confirmed, its workspaces also become private and lose their collaborators."
      footer={<TextLink to="/forgot-password">Ask for a new link</TextLink>}
    >
      <form noValidate onSubmit={form.onSubmit((values) => reset.mutate({ ...values, token }))}>
        <Stack>
          <ErrorAlert error={reset.error} />
          <PasswordInput
            label="New password"
            placeholder={PASSWORD_HINT}
            autoComplete="new-password"
            autoFocus
            {...form.getInputProps('new_password')}
          />
          <Button type="submit" loading={reset.isPending}>
            Set password
          </Button>
        </Stack>
      </form>
    </AccountPage>
  );
}
