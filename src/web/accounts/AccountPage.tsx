import { Anchor, Paper, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Logo } from '../components/Logo.tsx';

interface Props {
  title: string;
  subtitle?: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** The layout of the screens that come before a workspace, such as the sign-in. */
export function AccountPage({ title, subtitle, footer, children }: Props): ReactNode {
  useDocumentTitle(`${title} · Separatrix`);
  return (
    <Stack component="main" align="center" justify="center" mih="100dvh" p="md" gap="lg">
      <Logo />
      <Paper withBorder radius="lg" p="xl" w="100%" maw={440}>
        <Stack>
          <div>
            <Title order={1}>{title}</Title>
            {subtitle && (
              <Text c="dimmed" size="sm" mt="xs">
                {subtitle}
              </Text>
            )}
          </div>
          {children}
        </Stack>
      </Paper>
      <Text size="sm" c="dimmed" ta="center" mih={48}>
        {footer}
      </Text>
    </Stack>
  );
}

export function TextLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Anchor component={Link} href={to} size="sm" underline="always">
      {children}
    </Anchor>
  );
}
