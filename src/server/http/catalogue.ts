import type { Route } from './route.ts';

export interface Feature {
  name: string;
  routes: Record<string, Route>;
}

/** The routes of each folder that has some. */
export function features(): Feature[] {
  const modules = import.meta.glob<Record<string, Route>>('../*/routes.ts', { eager: true });
  return Object.entries(modules).map(([path, routes]) => ({ name: path.split('/')[1], routes }));
}
