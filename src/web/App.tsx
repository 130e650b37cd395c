import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Redirect, Route, Switch, useSearchParams } from 'wouter';
import { InvitePage } from './accounts/InvitePage.tsx';
import { ForgotPasswordPage, ResetPasswordPage } from './accounts/PasswordResetPages.tsx';
import { RegisterPage } from './accounts/RegisterPage.tsx';
import { SignInPage } from './accounts/SignInPage.tsx';
import { UserContext } from './accounts/userContext.ts';
import { VerifyEmailPage } from './accounts/VerifyEmailPage.tsx';
import { userQuery } from './api/accounts.ts';
import { LoadFailure } from './components/LoadFailure.tsx';
import { Loading } from './components/Loading.tsx';
import { ScreenBoundary } from './components/ScreenBoundary.tsx';
import { OutsideWorkspace } from './shell/OutsideWorkspace.tsx';
import { WorkspaceGate } from './shell/WorkspaceGate.tsx';

function Home(): ReactNode {
  const token = useSearchParams()[0].get('invite');
  return token ? <InvitePage token={token} /> : <Redirect to="/app" replace />;
}

export function App(): ReactNode {
  const { data: user, error, refetch } = useQuery(userQuery);
  if (user === undefined) {
    if (!error) return <Loading height="100vh" />;
    return <LoadFailure title="Separatrix could not start" error={error} onRetry={refetch} />;
  }
  return (
    <UserContext value={user}>
      <ScreenBoundary>
        <Switch>
          <Route path="/login" component={SignInPage} />
          <Route path="/register" component={RegisterPage} />
          <Route path="/forgot-password" component={ForgotPasswordPage} />
          <Route path="/reset-password" component={ResetPasswordPage} />
          <Route path="/verify-email" component={VerifyEmailPage} />
          <Route path="/help/*?" component={OutsideWorkspace} />
          <Route path="/app/:workspaceId?" nest>
            {({ workspaceId }) => <WorkspaceGate key={user?.id} workspaceId={workspaceId} />}
          </Route>
          <Route component={Home} />
        </Switch>
      </ScreenBoundary>
    </UserContext>
  );
}
