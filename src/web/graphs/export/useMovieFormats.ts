import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { MovieFormat } from '../../../plot/export/movie/request.ts';
import type { Size } from '../../../plot/figure/figure.ts';
import { plotWorker } from '../../plots/worker.ts';

function whyNoEncoder(): string | undefined {
  if (!isSecureContext)
    return 'Browsers encode video only on pages that come over HTTPS or from localhost. Open Separatrix at such an address.';
  if (!('VideoEncoder' in window))
    return 'This browser cannot encode video. Use a current Chrome, Edge, Firefox or Safari.';
  return undefined;
}

/** Lists the formats that this browser can encode at this size, or says why there are none. */
export function useMovieFormats({ width, height }: Size): {
  formats: MovieFormat[];
  problem?: string;
} {
  const noEncoder = whyNoEncoder();
  const { data, error } = useQuery({
    queryKey: ['movie formats', width, height],
    queryFn: () => plotWorker().movieFormats({ width, height }),
    enabled: !noEncoder,
    placeholderData: keepPreviousData,
    retry: false,
  });
  const tooLarge = `This browser cannot encode video of ${width} × ${height} px. Choose a smaller size.`;
  return {
    formats: noEncoder ? [] : (data ?? []),
    problem: noEncoder ?? (data?.length === 0 ? tooLarge : error?.message),
  };
}
