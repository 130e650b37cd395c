import { useEffect, useState } from 'react';
import type { ImageRequest } from '../../../plot/export/image.ts';
import { plotWorker } from '../../plots/worker.ts';

const DEBOUNCE_MS = 100;
const LONGER_SIDE = 1400;

interface Preview {
  url?: string;
  error?: string;
  busy: boolean;
}

/** Makes the preview of an export. It is the export itself, scaled to a size for the screen. */
export function usePreview(request: ImageRequest): Preview {
  const [made, setMade] = useState<Omit<Preview, 'busy'> & { of?: ImageRequest }>({});
  useEffect(() => {
    let current = true;
    const { image } = request;
    const scale = LONGER_SIDE / Math.max(image.width, image.height);
    const timer = setTimeout(() => {
      plotWorker()
        .image({ ...request, image: { ...image, scale } })
        .then((blob) => current && setMade({ url: URL.createObjectURL(blob), of: request }))
        .catch((error: Error) => current && setMade({ error: error.message, of: request }));
    }, DEBOUNCE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [request]);
  useEffect(() => () => URL.revokeObjectURL(made.url ?? ''), [made]);
  return { ...made, busy: made.of !== request };
}
