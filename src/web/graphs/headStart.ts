/**
 * Starts the Graphs page's code and its worker when the app opens at that page, so that they load
 * while the account is being fetched. A failure is ignored here, and shows when the page is opened.
 */
export function giveGraphsHeadStart(): void {
  if (!location.pathname.endsWith('/research/graphs')) return;
  void Promise.allSettled([
    import('../plots/stage.ts').then(({ stage }) => stage()),
    import('./GraphsPage.tsx'),
  ]);
}
