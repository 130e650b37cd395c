import { ActionIcon, Box, Button, Group, Tooltip } from '@mantine/core';
import { IconHelp, IconMessage } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { signInAddress } from '../accounts/session.ts';
import { useUser } from '../accounts/userContext.ts';
import { Logo } from '../components/Logo.tsx';
import { WorkspaceMenu } from '../workspaces/WorkspaceMenu.tsx';
import { WorkspaceSelector } from '../workspaces/WorkspaceSelector.tsx';
import { FeedbackDialog } from './FeedbackDialog.tsx';
import { NavigationDrawer } from './Navigation.tsx';
import { RoleBadge } from './RoleBadge.tsx';
import classes from './shell.module.css';
import { ThemeMenu } from './ThemeMenu.tsx';
import { useNewTabLink } from './useNewTabLink.ts';
import { UserMenu } from './UserMenu.tsx';
import { useWorkspace } from './workspaceContext.ts';

function HelpAndTheme(): ReactNode {
  return (
    <>
      <Tooltip label="Help">
        <ActionIcon
          component="a"
          {...useNewTabLink('/help')}
          variant="subtle"
          color="gray"
          c="dimmed"
          size={36}
          aria-label="Help"
        >
          <IconHelp size={20} />
        </ActionIcon>
      </Tooltip>
      <ThemeMenu />
    </>
  );
}

export function TopBar(): ReactNode {
  const user = useUser();
  const workspace = useWorkspace();
  const [, navigate] = useLocation();
  const [givingFeedback, setGivingFeedback] = useState(false);
  const giveFeedback = (): void => setGivingFeedback(true);

  return (
    <header className={classes.header}>
      <NavigationDrawer>
        <Group gap="xs" mb="sm">
          <HelpAndTheme />
          <RoleBadge ml="auto" />
        </Group>
      </NavigationDrawer>
      <Box
        component={Link}
        href="~/app"
        className={classes.logo}
        visibleFrom="xs"
        aria-label="Separatrix"
      >
        <Logo compact />
      </Box>
      <WorkspaceSelector current={workspace} />
      <WorkspaceMenu key={workspace.id} />
      <RoleBadge visibleFrom="sm" />
      <Group gap="xs" ml="auto" wrap="nowrap" flex="none" visibleFrom="sm">
        {user && (
          <Button
            variant="default"
            mr="xs"
            leftSection={<IconMessage size={18} />}
            onClick={giveFeedback}
          >
            Feedback
          </Button>
        )}
        <HelpAndTheme />
      </Group>
      {user ? (
        <UserMenu user={user} onFeedback={giveFeedback} />
      ) : (
        <Button flex="none" onClick={() => navigate(signInAddress())}>
          Sign in
        </Button>
      )}
      {givingFeedback && <FeedbackDialog onClose={() => setGivingFeedback(false)} />}
    </header>
  );
}
