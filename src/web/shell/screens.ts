import type { ComponentType } from 'react';
import { lazyScreen } from './lazyScreen.tsx';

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
  { path: '/', page: lazyScreen(() => import('../dashboard/DashboardPage.tsx')) },
  { path: '/files', page: lazyScreen(() => import('../files/FilesPage.tsx')) },
  { path: '/research/graphs', page: lazyScreen(() => import('../graphs/GraphsPage.tsx')) },
  {
    path: '/simulations',
    page: lazyScreen(() => import('../simulations/list/SimulationsPage.tsx')),
  },
  {
    path: '/simulations/new',
    page: lazyScreen(() => import('../simulations/wizard/WizardPage.tsx')),
  },
  { path: '/scenarios', page: lazyScreen(() => import('../scenarios/ScenariosPage.tsx')) },
  { path: '/replica-builder', page: lazyScreen(() => import('../builder/BuilderPage.tsx')) },
  {
    path: '/jupyter',
    page: lazyScreen(() => import('../notebook/NotebookPage.tsx')),
    fillsWindow: true,
    staysOpen: true,
  },
  { path: '/help/*?', page: lazyScreen(() => import('../help/HelpPage.tsx')) },
];
