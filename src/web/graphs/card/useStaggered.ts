import { sort } from 'd3-array';
import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { stage } from '../../plots/stage.ts';

/** One task renders cards for about this long, and leaves the rest to the next. */
const BATCH_MS = 4;
const OPENING_POLL_MS = 30;
/** The first pictures go before the controls around them, unless their data takes this long. */
const MAX_OPENING_WAIT_MS = 400;

const waiting = new Set<{ graphId: string; update: () => void }>();
let timer: number | undefined;

function awaitPictures(until: number): void {
  if (!stage().isOpening || performance.now() > until) return renderBatch();
  timer = window.setTimeout(awaitPictures, OPENING_POLL_MS, until);
}

function renderBatch(): void {
  const end = performance.now() + BATCH_MS;
  const nearFirst = sort(waiting, ({ graphId }) => Number(stage().isFar(graphId)));
  for (const next of nearFirst) {
    if (performance.now() > end) break;
    if (waiting.delete(next)) flushSync(next.update);
  }
  timer = waiting.size > 0 ? window.setTimeout(renderBatch) : undefined;
}

/**
 * Returns a value a moment after it changes, so that only a few cards render in one task. React's
 * own deferred values wait for a pause that a playing page never makes, and then render all at once.
 */
export function useStaggered<Value>(graphId: string, value: Value): Value {
  const [shown, setShown] = useState(value);
  useEffect(() => {
    if (value === shown) return;
    const entry = { graphId, update: () => setShown(value) };
    waiting.add(entry);
    timer ??= window.setTimeout(awaitPictures, 0, performance.now() + MAX_OPENING_WAIT_MS);
    return () => void waiting.delete(entry);
  }, [graphId, value, shown]);
  return shown;
}
