import { Button } from '@mantine/core';
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { matchRoute, Redirect, Route, useLocation, useRouter } from 'wouter';
import { ScreenBoundary } from '../components/ScreenBoundary.tsx';
import { NavigationRail } from './Navigation.tsx';
import { SCREENS, type Screen } from './screens.ts';
import classes from './shell.module.css';
import { TopBar } from './TopBar.tsx';
import { useWorkspace } from './workspaceContext.ts';

function Screens({ current }: { current?: Screen }): ReactNode {
  const [kept, setKept] = useState<Screen[]>([]);
  if (current?.staysOpen && !kept.includes(current)) setKept([...kept, current]);
  return (
    <>
      {!current && <Redirect to="/" replace />}
      {current && !current.staysOpen && (
        <ScreenBoundary key={current.path}>
          <Route path={current.path}>
            <current.page />
          </Route>
        </ScreenBoundary>
      )}
      {kept.map((screen) => (
        <div key={screen.path} style={{ display: screen === current ? 'contents' : 'none' }}>
          <ScreenBoundary>
            <screen.page />
          </ScreenBoundary>
        </div>
      ))}
    </>
  );
}

export function Shell(): ReactNode {
  const [location] = useLocation();
  const { parser } = useRouter();
  const main = useRef<HTMLElement>(null);
  const screen = SCREENS.find(({ path }) => matchRoute(parser, path, location)[0]);
  const workspaceId = useWorkspace().id;
  useLayoutEffect(() => void scrollTo(0, 0), [workspaceId, screen]);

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
        data-fills-window={screen?.fillsWindow}
      >
        <Screens key={workspaceId} current={screen} />
      </main>
    </>
  );
}
