import { queryOptions, useQuery } from '@tanstack/react-query';
import type { SiteConfig } from '../../model/api/site.ts';
import { endpoint } from './endpoint.ts';

const getConfig = endpoint('getConfig', 'GET', '/config/');
export const getOpenApi = endpoint('getOpenApi', 'GET', '/openapi.json/');
export const sendFeedback = endpoint('sendFeedback', 'POST', '/feedback/', ['body']);
export const reportBrowserError = endpoint('reportBrowserError', 'POST', '/browser_errors/', [
  'body',
]);

export const configQuery = queryOptions({
  queryKey: ['config'],
  queryFn: () => getConfig(),
  staleTime: 5 * 60_000,
});

export function useSiteConfig(): SiteConfig | undefined {
  return useQuery(configQuery).data;
}
