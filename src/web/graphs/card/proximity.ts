/** How near each card is to the window. */
import { useEffect, useState } from 'react';
import { MARGINS } from '../../plots/stage.ts';
import { cardElementId } from '../locate.ts';

const cardOf = (graphId: string): HTMLElement | null =>
  document.getElementById(cardElementId(graphId));

export const isFar = (graphId: string): boolean => !!cardOf(graphId)?.hasAttribute('data-far');

/** True from the time that the card first comes near the window. */
export function useApproached(graphId: string, isFirst: boolean): boolean {
  const [approached, setApproached] = useState(isFirst);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => changes.some(({ isIntersecting }) => isIntersecting) && setApproached(true),
      { rootMargin: MARGINS.near },
    );
    if (!approached) observer.observe(cardOf(graphId)!);
    return () => observer.disconnect();
  }, [graphId, approached]);
  return approached;
}
