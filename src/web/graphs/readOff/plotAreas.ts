/** Remembers where each card's plot was last drawn, so that cursors can be laid over it. */
import { useCallback, useMemo, useSyncExternalStore } from 'react';
import type { PlotArea } from '../../../plot/figure/primitives.ts';

export type CursorArea = Pick<PlotArea, 'x' | 'rect'>;

const areas = new Map<string, PlotArea>();
const listeners = new Map<string, () => void>();

export function notePlotArea(cardId: string, area: PlotArea | undefined): void {
  if (area) areas.set(cardId, area);
  else areas.delete(cardId);
  listeners.get(cardId)?.();
}

export function usePlotArea(cardId: string): CursorArea | undefined {
  const subscribe = useCallback(
    (listener: () => void) => {
      listeners.set(cardId, listener);
      return () => listeners.delete(cardId);
    },
    [cardId],
  );
  // Each frame of play brings a new object, but the same text.
  const text = useSyncExternalStore(subscribe, () => {
    const area = areas.get(cardId);
    return area && JSON.stringify({ x: area.x, rect: area.rect });
  });
  return useMemo(() => text && JSON.parse(text), [text]);
}
