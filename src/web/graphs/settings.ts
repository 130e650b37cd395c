/** Reads and changes the Graphs page's parts of the user's preferences. */
import { useMemo } from 'react';
import type {
  GraphLayoutSettings,
  GraphSettings,
  ImagePreset,
} from '../../model/graphs/settings.ts';
import { parsePreferences } from '../preferences/parse.ts';
import { updatePreferences, usePreferences } from '../preferences/store.ts';
import { openViewLayout, useOpenViewLayout, useViewLayoutStore } from './savedViews/viewLayout.ts';

/** The layout of the saved view that is open, or else the user's own. */
export function useLayout(): GraphLayoutSettings {
  const own = usePreferences((preferences) => preferences.graphLayoutSettings);
  const ofView = useOpenViewLayout();
  return useMemo(() => ({ ...own, ...ofView }), [own, ofView]);
}

const presentLayout = (): GraphLayoutSettings => ({
  ...usePreferences.getState().graphLayoutSettings,
  ...openViewLayout(),
});

export function changeLayout(change: Partial<GraphLayoutSettings>): void {
  const ofView = openViewLayout();
  if (ofView && !('showFloatingSettingsButton' in change))
    useViewLayoutStore.setState({ layout: { ...ofView, ...change } });
  else updatePreferences((draft) => Object.assign(draft.graphLayoutSettings, change));
}

export function changeSettings(change: Partial<GraphSettings>): void {
  updatePreferences((draft) => Object.assign(draft.graphSettings, change));
}

export function hideGraphs(ids: string[], hide: boolean): void {
  const others = presentLayout().hiddenGraphs.filter((id) => !ids.includes(id));
  changeLayout({ hiddenGraphs: hide ? [...others, ...ids] : others });
}

export function useIsTall(cardId: string): boolean {
  return useLayout().tallGraphs.includes(cardId);
}

export function setTall(cardId: string, isTall: boolean): void {
  const { tallGraphs } = presentLayout();
  const others = tallGraphs.filter((id) => id !== cardId);
  changeLayout({ tallGraphs: isTall ? [...others, cardId] : others });
}

export function useStoredPresets(): ImagePreset[] {
  return usePreferences((preferences) => preferences.graphSaverPresets);
}

export function changePresets(change: (presets: ImagePreset[]) => void): void {
  updatePreferences((draft) => change(draft.graphSaverPresets));
}

export function defaultImagePreset(id: string): ImagePreset {
  return parsePreferences(JSON.stringify({ graphSaverPresets: [{ id }] })).graphSaverPresets[0];
}
