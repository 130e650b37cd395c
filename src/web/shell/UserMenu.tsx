import { Avatar, Box, Menu, Text, UnstyledButton } from '@mantine/core';
import { IconLock, IconLogout, IconMailCheck, IconMessage } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { User } from '../../model/api/accounts.ts';
import { ChangePasswordDialog } from '../accounts/ChangePasswordDialog.tsx';
import { signOut } from '../accounts/session.ts';
import { fullName } from '../accounts/userContext.ts';
import { resendVerification, userQuery } from '../api/accounts.ts';
import { notifySuccess } from '../api/notifications.ts';
import { queryClient } from '../api/queryClient.ts';
import { useSiteConfig } from '../api/site.ts';

export function UserMenu({ user, onFeedback }: { user: User; onFeedback: () => void }): ReactNode {
  const [changingPassword, setChangingPassword] = useState(false);
  const unconfirmed = useSiteConfig()?.mail && !user.email_verified;
  const leave = useMutation({ mutationFn: signOut });
  const resend = useMutation({
    async mutationFn() {
      await resendVerification();
      // The server mails nothing if the address was confirmed meanwhile, in another browser.
      return queryClient.fetchQuery({ ...userQuery, staleTime: 0 });
    },
    onSuccess: (current) =>
      notifySuccess(
        current?.email_verified
          ? 'Your address is confirmed already.'
          : `A confirmation link is on its way to ${user.email}.`,
      ),
  });
  const initials = [user.first_name, user.last_name].map(([letter]) => letter).join('');

  return (
    <>
      <Menu position="bottom-end" width={260}>
        <Menu.Target>
          <UnstyledButton aria-label="User menu" flex="none" bdrs="xl">
            <Avatar color="plasma" size={36}>
              {initials}
            </Avatar>
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Box px={10} py="sm">
            <Text size="sm" fw={600}>
              {fullName(user)}
            </Text>
            <Text size="xs" c="dimmed">
              {user.email}
            </Text>
          </Box>
          <Menu.Divider />
          {unconfirmed && (
            <Menu.Item leftSection={<IconMailCheck size={16} />} onClick={() => resend.mutate()}>
              Confirm e-mail address
            </Menu.Item>
          )}
          <Menu.Item leftSection={<IconLock size={16} />} onClick={() => setChangingPassword(true)}>
            Change password
          </Menu.Item>
          <Menu.Item hiddenFrom="sm" leftSection={<IconMessage size={16} />} onClick={onFeedback}>
            Feedback
          </Menu.Item>
          <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => leave.mutate()}>
            Log Out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {changingPassword && <ChangePasswordDialog onClose={() => setChangingPassword(false)} />}
    </>
  );
}
