/** Opens, changes and leaves the wall. */
import { useLayoutEffect } from 'react';
import { useView, type Wall } from '../view/store.ts';
import { viewAddress } from '../view/useViewAddress.ts';

/** Where the page stood when the wall covered it. */
let pageScroll: number | undefined;

/** Shows a wall, or the page again, as a new entry in the browser's history. */
export function showWall(wall: Wall | undefined): void {
  if (!useView.getState().wall) pageScroll = scrollY;
  history.replaceState(history.state, '', viewAddress());
  useView.setState({ wall, playing: [] });
  history.pushState(null, '', viewAddress());
}

export function changeWall(change: Partial<Wall>): void {
  useView.setState((state) => void (state.wall && Object.assign(state.wall, change)));
}

/** Scrolls the page back to where it was, once its cards are there again. */
export function useScrollKept(showsWall: boolean): void {
  useLayoutEffect(() => {
    if (showsWall || pageScroll === undefined) return;
    scrollTo({ top: pageScroll });
    pageScroll = undefined;
  }, [showsWall]);
}
