import { lazy, type ComponentType } from 'react';

export interface Screen {
  /** Below `/app/{workspaceId}`, as a wouter pattern. The first that matches is shown. */
  path: string;
  page: ComponentType;
  /** Takes all the room beside the navigation, with no padding, and does not scroll. */
  fillsWindow?: boolean;
  /** Once visited, it is hidden and not unmounted, until the workspace changes. */
  staysOpen?: boolean;
}

export const SCREENS: Screen[] = [
  { path: '/', page: lazy(() => import('../dashboard/DashboardPage.tsx')) },
  { path: '/files', page: lazy(() => import('../files/FilesPage.tsx')) },
  { path: '/research/graphs', page: lazy(() => import('../graphs/GraphsPage.tsx')) },

  { path: '/simulations', page: lazy(() => import('../simulations/list/SimulationsPage.tsx')) },
  { path: '/simulations/new', page: lazy(() => import('../simulations/wizard/WizardPage.tsx')) },

  { path: '/scenarios', page: lazy(() => import('../scenarios/ScenariosPage.tsx')) },

  { path: '/replica-builder', page: lazy(() => import('../builder/BuilderPage.tsx')) },

  {
    path: '/jupyter',
    page: lazy(() => import('../notebook/NotebookPage.tsx')),
    fillsWindow: true,
    staysOpen: true,
  },

  { path: '/help/*?', page: lazy(() => import('../help/HelpPage.tsx')) },
];
