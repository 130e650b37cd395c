import { Button } from '@mantine/core';
import { lazy, type ReactNode } from 'react';
import { Link } from 'wouter';
import { Logo } from '../components/Logo.tsx';
import classes from './shell.module.css';
import { ThemeMenu } from './ThemeMenu.tsx';

const HelpPage = lazy(() => import('../help/HelpPage.tsx'));

/** Help and the API reference, for readers with no workspace or no account. */
export function OutsideWorkspace(): ReactNode {
  return (
    <>
      <header className={classes.header}>
        <Link href="/app" className={classes.logo} style={{ marginRight: 'auto' }}>
          <Logo />
        </Link>
        <ThemeMenu />
        <Button component={Link} href="/app">
          Open the app
        </Button>
      </header>
      <main className={classes.main} style={{ marginLeft: 0 }}>
        <HelpPage />
      </main>
    </>
  );
}
