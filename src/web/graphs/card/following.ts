import { stage } from '../../plots/stage.ts';
import { useView } from '../view/store.ts';

/**
 * During play, the sliders move only this often. Laying them out on every frame would cost as much
 * as drawing the plots, and no one reads that fast.
 */
const PLAYING_REFRESH_MS = 120;

const sliders = new Set<() => void>();
let movedAt = -Infinity;
let nextMove: ReturnType<typeof setTimeout> | undefined;

/** All sliders move together, and so in one layout. */
function moveSliders(): void {
  clearTimeout(nextMove);
  nextMove = undefined;
  movedAt = performance.now();
  for (const move of sliders) move();
}

useView.subscribe(({ playing }) => {
  const wait = playing.length === 0 ? 0 : movedAt + PLAYING_REFRESH_MS - performance.now();
  if (wait <= 0) moveSliders();
  // A change that comes too soon is shown late, so that a frame never stays beside an older time.
  else nextMove ??= setTimeout(moveSliders, wait);
});

/** Makes a slider's `follow`, which keeps it at `indexNow` as the view changes. */
export function following(
  graphId: string,
  indexNow: () => number,
): (show: (index: number) => void) => () => void {
  return (show) => {
    const move = (): void => {
      if (useView.getState().playing.length === 0 || !stage().isFar(graphId)) show(indexNow());
    };
    show(indexNow());
    sliders.add(move);
    return () => sliders.delete(move);
  };
}
