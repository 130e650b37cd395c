import { useEffect, useRef, useState } from 'react';
import type { LayeredPicture, LayeredRequest } from '../../../plot/layered/picture.ts';
import { plotWorker } from '../../plots/worker.ts';

interface Drawn {
  picture?: LayeredPicture;
  of?: LayeredRequest;
  error?: string;
}

/**
 * Asks the worker for one picture at a time. When that is answered, the latest request goes next.
 */
export function useLayeredPicture(request: LayeredRequest): Drawn {
  const [drawn, setDrawn] = useState<Drawn>({});
  const waiting = useRef(false);
  useEffect(() => {
    if (waiting.current || drawn.of === request) return;
    waiting.current = true;
    const finish = (result: Drawn): void => {
      waiting.current = false;
      setDrawn({ ...result, of: request });
    };
    plotWorker()
      .layered(request)
      .then(
        (picture) => finish({ picture }),
        (error: Error) => finish({ error: error.message }),
      );
  }, [request, drawn]);
  return drawn;
}
