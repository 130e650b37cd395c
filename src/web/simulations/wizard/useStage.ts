import { useEffect } from 'react';
import { useSearchParams } from 'wouter';
import { stageIn, STAGES, type Stage } from './address.ts';

/**
 * Each stage is an entry of the browser's history, so its Back and Forward move between them.
 *
 * @param initial The stage of an address that names none.
 */
export function useStage(initial: Stage): [Stage, (to: Stage) => void] {
  const [query, setQuery] = useSearchParams();
  const named = stageIn(query);
  const stage = named ?? initial;
  const addressOf = (to: Stage): URLSearchParams =>
    new URLSearchParams({ ...Object.fromEntries(query), stage: to });
  useEffect(() => {
    if (!named) setQuery(addressOf(initial), { replace: true });
  });
  useEffect(() => void scrollTo(0, 0), [stage]);

  function go(to: Stage): void {
    if (to === stage) return;
    if (history.state?.cameFrom === to) return history.back();
    const isForward = STAGES.indexOf(to) > STAGES.indexOf(stage);
    setQuery(addressOf(to), isForward ? { state: { cameFrom: stage } } : { replace: true });
  }

  return [stage, go];
}
