import { Box, Button, Group, Paper } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { PageHeader } from '../components/PageHeader.tsx';
import { ApiReference } from './ApiReference.tsx';
import { Contacts } from './Contacts.tsx';
import { Guide } from './Guide.tsx';
import classes from './help.module.css';

const PARTS = [
  { path: '/help', title: 'Help', content: Guide },
  { path: '/help/api', title: 'API reference', content: ApiReference },
  { path: '/help/contacts', title: 'Contacts', content: Contacts },
];

export default function HelpPage(): ReactNode {
  const [location] = useLocation();
  const part = PARTS.find(({ path }) => path === location.replace(/\/$/, ''));
  if (!part) return <Redirect to="/" replace />;

  const links = (
    <Group component="nav" aria-label="Help" gap="xs">
      {PARTS.map(({ path, title }) => (
        <Button
          key={path}
          component={Link}
          href={path}
          variant={path === part.path ? 'light' : 'subtle'}
          aria-current={path === part.path ? 'page' : undefined}
        >
          {title}
        </Button>
      ))}
    </Group>
  );
  return (
    <Box maw={920} mx="auto">
      <PageHeader title={part.title} actions={links} />
      <Paper withBorder p={{ base: 'md', sm: 'xl' }} className={classes.prose}>
        <part.content />
      </Paper>
    </Box>
  );
}
