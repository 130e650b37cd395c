import { produce } from 'immer';
import { v4 as uuid } from 'uuid';
import { create } from 'zustand';
import type { ImagePreset, ImageSettings } from '../../../model/graphs/settings.ts';
import { defaultImagePreset, savePresets, useStoredPresets } from '../settings.ts';

export type ChangeImage = (recipe: (state: ImageSettings) => void) => void;

export interface ImagePresets {
  all: ImagePreset[];
  selected: ImagePreset;
  select: (id: string) => void;
  /** Changes the selected preset. */
  change: ChangeImage;
  /** Starts from the selected preset. */
  add: (title: string) => void;
  rename: (title: string) => void;
  remove: () => void;
}

/** Stands in until the user has a preset of their own. */
const FIRST: ImagePreset[] = [defaultImagePreset(uuid())];
const useSelectedId = create<{ id?: string }>(() => ({}));

export function useImagePresets(): ImagePresets {
  const stored = useStoredPresets();
  const all = stored.length > 0 ? stored : FIRST;
  const { id: selectedId } = useSelectedId();
  const selected = all.find(({ id }) => id === selectedId) ?? all[0];
  const select = (id: string): void => useSelectedId.setState({ id });
  const replace = (next: ImagePreset): void =>
    savePresets(all.map((preset) => (preset === selected ? next : preset)));
  return {
    all,
    selected,
    select,
    change: (recipe) => replace({ ...selected, state: produce(selected.state, recipe) }),
    add: (title) => {
      const id = uuid();
      savePresets([...all, { ...selected, id, title }]);
      select(id);
    },
    rename: (title) => replace({ ...selected, title }),
    remove: () => savePresets(all.filter((preset) => preset !== selected)),
  };
}
