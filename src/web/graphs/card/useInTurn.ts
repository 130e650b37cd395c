import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { stage } from '../../plots/stage.ts';
import { isFar } from './proximity.ts';

const TURN_MS = 4;
/** The first pictures go before the controls around them, unless their data is slow. */
const OPENING = { pollMs: 30, mostMs: 400 };

const waiting = new Set<{ graphId: string; update: () => void }>();
let timer: number | undefined;

function awaitPictures(until: number): void {
  if (!stage().isOpening || performance.now() > until) return takeTurn();
  timer = window.setTimeout(awaitPictures, OPENING.pollMs, until);
}

function takeTurn(): void {
  const end = performance.now() + TURN_MS;
  const nearFirst = [...waiting].sort(
    (a, b) => Number(isFar(a.graphId)) - Number(isFar(b.graphId)),
  );
  for (const next of nearFirst) {
    if (performance.now() > end) break;
    if (waiting.delete(next)) flushSync(next.update);
  }
  timer = waiting.size > 0 ? window.setTimeout(takeTurn) : undefined;
}

/**
 * Follows a value a moment later, a few cards to a task. React's own deferred values wait for a
 * pause that a playing page never makes, and then render all at once.
 */
export function useInTurn<Value>(graphId: string, value: Value): Value {
  const [shown, setShown] = useState(value);
  useEffect(() => {
    if (value === shown) return;
    const entry = { graphId, update: () => setShown(value) };
    waiting.add(entry);
    timer ??= window.setTimeout(awaitPictures, 0, performance.now() + OPENING.mostMs);
    return () => void waiting.delete(entry);
  }, [graphId, value, shown]);
  return shown;
}
