export const cardElementId = (graphId: string): string => `graph-${graphId}`;

/** Scrolls to a card and flashes it. */
export function locateCard(graphId: string): void {
  const card = document.getElementById(cardElementId(graphId));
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
