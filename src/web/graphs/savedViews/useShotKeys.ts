import { useWindowEvent } from '@mantine/hooks';
import { TAKES_ALL_KEYS } from '../playback/usePlaybackKeys.ts';
import { stepShot } from './actions.ts';

const DIRECTIONS: Record<string, 'previous' | 'next' | undefined> = { p: 'previous', n: 'next' };

export function useShotKeys(workspaceId: string): void {
  useWindowEvent('keydown', (event) => {
    const direction = DIRECTIONS[event.key];
    // A key that is held down would queue steps faster than shots can be drawn.
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (!direction || !isPlain || event.defaultPrevented) return;
    if (!(event.target as Element).closest(TAKES_ALL_KEYS)) stepShot(workspaceId, direction);
  });
}
