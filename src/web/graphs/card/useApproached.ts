import { useEffect, useState } from 'react';
import { MARGINS } from '../../plots/distances.ts';
import { cardElement } from '../locate.ts';

/** Whether the card has ever come near the window. */
export function useApproached(graphId: string, isFirst: boolean): boolean {
  const [approached, setApproached] = useState(isFirst);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => changes.some(({ isIntersecting }) => isIntersecting) && setApproached(true),
      { rootMargin: MARGINS.near },
    );
    if (!approached) observer.observe(cardElement(graphId)!);
    return () => observer.disconnect();
  }, [graphId, approached]);
  return approached;
}
