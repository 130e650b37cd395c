import { useEffect, useState } from 'react';
import { shallow } from 'zustand/shallow';
import type { CardSpec } from '../../../plot/card/request.ts';
import { latestOnly } from '../../components/latestOnly.ts';
import { stage } from '../../plots/stage.ts';
import { useView } from '../view/store.ts';
import type { SpecReader } from '../view/useCardSpec.ts';

/** During play the numbers change only this often, since no one reads faster. */
const PLAYING_REFRESH_MS = 250;

export interface Outcome<Result> {
  result?: Result;
  error?: string;
  /** The card has changed since, and newer numbers are on their way. */
  isStale: boolean;
}

export interface Question<Result> {
  /** Leaves out what the answer does not depend on. Without a spec there is nothing to ask. */
  narrow: (spec: CardSpec) => CardSpec | undefined;
  ask: (spec: CardSpec) => Promise<Result>;
}

/** Keeps the answer to a question about a card up to date. A new `attempt` asks again. */
export function useReading<Result>(
  spec: SpecReader,
  { narrow, ask }: Question<Result>,
  attempt: number,
): Outcome<Result> {
  const [outcome, setOutcome] = useState<Outcome<Result>>({ isStale: true });
  useEffect(() => {
    let latest: CardSpec | undefined;
    let isActive = true;
    const answer = latestOnly(async (asked: CardSpec) => {
      if (!isActive) return;
      const found = await ask(asked).then(
        (result) => ({ result }),
        (error: Error) => ({ error: error.message }),
      );
      if (isActive) setOutcome({ ...found, isStale: asked !== latest && !latest?.playing });
      if (asked.playing) await new Promise((resolve) => setTimeout(resolve, PLAYING_REFRESH_MS));
    });
    function update(): void {
      const next = narrow(spec());
      if (!next || shallow(next, latest) || (next.playing && stage().isFar(next.graph.id))) return;
      latest = next;
      if (!next.playing) setOutcome((last) => (last.isStale ? last : { ...last, isStale: true }));
      answer(next);
    }
    update();
    const unsubscribe = useView.subscribe(update);
    return () => {
      isActive = false;
      unsubscribe();
    };
  }, [spec, narrow, ask, attempt]);
  return outcome;
}
