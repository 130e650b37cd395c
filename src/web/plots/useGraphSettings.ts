import type { GraphSettings } from '../../model/graphs/settings.ts';
import { usePreferences } from '../preferences/store.ts';

export function useGraphSettings(): GraphSettings {
  return usePreferences((preferences) => preferences.graphSettings);
}
