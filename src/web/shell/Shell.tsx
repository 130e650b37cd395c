import { Button } from '@mantine/core';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { matchRoute, Redirect, Route, useLocation, useRouter } from 'wouter';
import { ScreenBoundary } from '../components/ScreenBoundary.tsx';
import { NavigationRail } from './Navigation.tsx';
import { SCREENS } from './screens.ts';
import classes from './shell.module.css';
import { TopBar } from './TopBar.tsx';
import { useWorkspace } from './workspaceContext.ts';

export function Shell(): ReactNode {
  const [location] = useLocation();
  const { parser } = useRouter();
  const main = useRef<HTMLElement>(null);
  const screen = SCREENS.find(({ path }) => matchRoute(parser, path, location)[0]);
  const screenKey = `${useWorkspace().id} ${screen?.path}`;
  useLayoutEffect(() => void scrollTo(0, 0), [screenKey]);

  if (!screen) return <Redirect to="/" replace />;
  return (
    <>
      <Button className={classes.skip} onClick={() => main.current?.focus()}>
        Skip to content
      </Button>
      <TopBar />
      <NavigationRail />
      <main
        ref={main}
        tabIndex={-1}
        className={classes.main}
        data-fills-window={screen.fillsWindow}
      >
        <ScreenBoundary key={screenKey}>
          <Route path={screen.path}>
            <screen.page />
          </Route>
        </ScreenBoundary>
      </main>
    </>
  );
}
