import { type Remote, wrap } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import type { DesignBasis } from '../../../model/api/scenarios.ts';
import { latestOnly } from '../../components/latestOnly.ts';
import type { Designer } from './designer.ts';

/** Yields better and better results. It is given up between two of them if its input is out of date. */
export type Work<Input, Result> = (
  designer: Remote<Designer>,
  input: Input,
) => AsyncGenerator<Result>;

/** The latest result, or failure, with the input that it is for. */
export interface Answer<Input, Result> {
  input: Input;
  result?: Result;
  failure?: string;
}

/** Keeps a worker of its own at `work`, for whatever the input is now. `work` must never change. */
export function useDesigner<Input, Result>(
  basis: DesignBasis,
  input: Input,
  work: Work<Input, Result>,
): Answer<Input, Result> | undefined {
  const [answer, setAnswer] = useState<Answer<Input, Result>>();
  const ask = useRef<(input: Input) => void>(undefined);
  useEffect(() => {
    const worker = new Worker(new URL('../../../../workers/designer.ts', import.meta.url), {
      type: 'module',
    });
    const crash = new Promise<never>((_, reject) =>
      worker.addEventListener('error', () =>
        reject(new Error('The designer did not start. Reload the page.')),
      ),
    );
    const designer = wrap<Designer>(worker);
    const opened = Promise.race([designer.open(basis), crash]);
    let latest: Input;
    const follow = latestOnly(async (asked: Input) => {
      try {
        await opened;
        for await (const result of work(designer, asked)) {
          setAnswer({ input: asked, result });
          if (asked !== latest) return;
        }
      } catch (error) {
        setAnswer({ input: asked, failure: (error as Error).message });
      }
    });
    ask.current = (asked) => follow((latest = asked));
    return () => worker.terminate();
  }, [basis, work]);
  useEffect(() => ask.current!(input), [basis, input]);
  return answer;
}
