import { queryOptions, useQuery } from '@tanstack/react-query';
import type { SiteConfig } from '../../model/api/site.ts';
import { endpoint, request } from './client.ts';

export const configQuery = queryOptions({
  queryKey: ['config'],
  queryFn: () => request<SiteConfig>('GET', '/config/'),
  staleTime: 5 * 60_000,
});

export function useSiteConfig(): SiteConfig | undefined {
  return useQuery(configQuery).data;
}

export const sendFeedback = endpoint<
  { id: string; mailed: boolean },
  { body: { message: string; page: string } }
>('sendFeedback', 'POST', '/feedback/', ['body']);
