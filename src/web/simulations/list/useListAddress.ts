import { useSearchParams } from 'wouter';
import type { RunFilter } from '../../../model/api/simulations.ts';

export interface ListView {
  page: number;
  search: string;
  status?: RunFilter;
}

export const STATUS_LABELS: Record<RunFilter, string> = {
  under_way: 'Under way',
  done: 'Success',
  failed: 'Failed',
  cancelled: 'Cancelled',
};

/** The page and the filters are in the address, so that Back from a run's graphs returns to them. */
export function useListAddress(): [ListView, (change: Partial<ListView>) => void] {
  const [query, setQuery] = useSearchParams();
  const status = query.get('status') ?? '';
  const view = {
    page: /^[1-9]\d{0,5}$/.test(query.get('page') ?? '') ? Number(query.get('page')) : 1,
    search: query.get('search') ?? '',
    status: Object.hasOwn(STATUS_LABELS, status) ? (status as RunFilter) : undefined,
  };

  function change(changes: Partial<ListView>): void {
    const entries = Object.entries({ ...view, page: 1, ...changes })
      .filter(([, value]) => value && value !== 1)
      .map(([name, value]) => [name, String(value)]);
    setQuery(new URLSearchParams(entries), { replace: true });
  }

  return [view, change];
}
