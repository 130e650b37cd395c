/** Reads and changes the Graphs page's parts of the user's preferences. */
import type {
  GraphLayoutSettings,
  GraphSettings,
  ImagePreset,
} from '../../model/graphs/settings.ts';
import { parsePreferences } from '../preferences/parse.ts';
import { updatePreferences, usePreferences } from '../preferences/store.ts';

export function useLayout(): GraphLayoutSettings {
  return usePreferences((preferences) => preferences.graphLayoutSettings);
}

export function changeLayout(change: Partial<GraphLayoutSettings>): void {
  updatePreferences((draft) => Object.assign(draft.graphLayoutSettings, change));
}

export function changeSettings(change: Partial<GraphSettings>): void {
  updatePreferences((draft) => Object.assign(draft.graphSettings, change));
}

export function hideGraphs(ids: string[], hide: boolean): void {
  const others = usePreferences
    .getState()
    .graphLayoutSettings.hiddenGraphs.filter((id) => !ids.includes(id));
  changeLayout({ hiddenGraphs: hide ? [...others, ...ids] : others });
}

export function useIsTall(cardId: string): boolean {
  return usePreferences(({ graphLayoutSettings }) =>
    graphLayoutSettings.tallGraphs.includes(cardId),
  );
}

export function setTall(cardId: string, isTall: boolean): void {
  const { tallGraphs } = usePreferences.getState().graphLayoutSettings;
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
