import '@fontsource-variable/inter/wght.css';
import '@fontsource/oxygen/700.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './theme/global.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { reportBrowserErrors } from './api/errorReports.ts';
import { listenToOtherTabs, queryClient } from './api/queryClient.ts';
import { App } from './App.tsx';
import { giveGraphsHeadStart } from './graphs/headStart.ts';
import { cssVariablesResolver } from './theme/colours.ts';
import { theme } from './theme/theme.ts';

reportBrowserErrors();
listenToOtherTabs();
giveGraphsHeadStart();

// An error that a boundary shows would otherwise never reach the window's listeners.
createRoot(document.getElementById('root')!, {
  onCaughtError: (error) => reportError(error),
}).render(
  <QueryClientProvider client={queryClient}>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariablesResolver}
      defaultColorScheme="auto"
    >
      <Notifications position="bottom-center" />
      <App />
    </MantineProvider>
  </QueryClientProvider>,
);
