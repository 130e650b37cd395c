import { v4 as uuid } from 'uuid';
import { create } from 'zustand';
import type { ImagePreset, ImageSettings } from '../../../model/graphs/settings.ts';
import { changePresets, defaultImagePreset, useStoredPresets } from '../settings.ts';

export type ChangeImage = (recipe: (state: ImageSettings) => void) => void;

export interface ImagePresets {
  all: ImagePreset[];
  selected: ImagePreset;
  select: (id: string) => void;
  /** Changes the selected preset. */
  change: ChangeImage;
  /** Adds a copy of the selected preset. */
  add: (title: string) => void;
  rename: (title: string) => void;
  remove: () => void;
}

/** This preset is offered until the user has one of their own. */
const FIRST: ImagePreset[] = [defaultImagePreset(uuid())];
const useSelectedId = create<{ id?: string }>(() => ({}));

export function useImagePresets(): ImagePresets {
  const stored = useStoredPresets();
  const all = stored.length > 0 ? stored : FIRST;
  const { id: selectedId } = useSelectedId();
  const selected = all.find(({ id }) => id === selectedId) ?? all[0];
  const select = (id: string): void => useSelectedId.setState({ id });
  const edit = (change: (preset: ImagePreset, presets: ImagePreset[]) => void): void =>
    changePresets((presets) => {
      if (!presets.some(({ id }) => id === selected.id)) presets.push(structuredClone(selected));
      change(
        presets.find(({ id }) => id === selected.id)!,
        presets,
      );
    });
  return {
    all,
    selected,
    select,
    change: (recipe) => edit(({ state }) => recipe(state)),
    add: (title) => {
      const id = uuid();
      edit((_, presets) => presets.push({ ...selected, id, title }));
      select(id);
    },
    rename: (title) => edit((preset) => (preset.title = title)),
    remove: () => edit((preset, presets) => presets.splice(presets.indexOf(preset), 1)),
  };
}
