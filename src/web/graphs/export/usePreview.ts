import { useEffect, useState } from 'react';
import type { Size } from '../../../plot/figure/figure.ts';

const DEBOUNCE_MS = 100;
const LONGER_SIDE = 1400;

export interface Preview {
  url?: string;
  error?: string;
  busy: boolean;
}

/** The preview of an export is the export itself, scaled by this to a size for the screen. */
export const previewScale = ({ width, height }: Size): number =>
  LONGER_SIDE / Math.max(width, height);

/** Makes a preview whenever the request changes. Without a request there is none. */
export function usePreview<Request>(
  request: Request | undefined,
  make: (request: Request) => Promise<Blob>,
): Preview {
  const [made, setMade] = useState<Omit<Preview, 'busy'> & { of?: Request }>({});
  useEffect(() => {
    if (!request) return undefined;
    let current = true;
    const timer = setTimeout(() => {
      make(request)
        .then((blob) => current && setMade({ url: URL.createObjectURL(blob), of: request }))
        .catch((error: Error) => current && setMade({ error: error.message, of: request }));
    }, DEBOUNCE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [request, make]);
  useEffect(() => () => URL.revokeObjectURL(made.url ?? ''), [made]);
  return request ? { ...made, busy: made.of !== request } : { busy: false };
}
