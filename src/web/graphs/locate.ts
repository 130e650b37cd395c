import { flushSync } from 'react-dom';
import { usePageState } from './pageState.ts';

export const cardElementId = (graphId: string): string => `graph-${graphId}`;

export const cardElement = (graphId: string): HTMLElement | null =>
  document.getElementById(cardElementId(graphId));

/** Scrolls to a card and flashes it. An unmapped one is unfolded first. */
export function locateCard(graphId: string): void {
  if (!cardElement(graphId)) flushSync(() => usePageState.setState({ showsUnmapped: true }));
  const card = cardElement(graphId);
  card?.scrollIntoView({ block: 'center' });
  card?.animate(
    {
      boxShadow: [
        '0 0 0 0 transparent',
        '0 0 0 4px var(--mantine-primary-color-filled)',
        '0 0 0 0 transparent',
      ],
    },
    { duration: 700, iterations: 2 },
  );
}
