import type { ImageSettings } from '../../../model/graphs/settings.ts';
import type { ImageDefaults, ImageTexts } from '../../../plot/export/image.ts';
import type { ChangeImage } from './useImagePresets.ts';

export interface ImageTabProps {
  image: ImageSettings;
  change: ChangeImage;
  texts: ImageTexts;
  onTexts: (texts: ImageTexts) => void;
  title: string;
  defaults?: ImageDefaults;
}

/** Binds a field to `part[key]`, where `pick` finds the part in the settings. */
export function bind<Part, Key extends keyof Part>({ image, change }: ImageTabProps, pick: (state: ImageSettings) => Part, key: Key): { value: Part[Key]; onChange: (value: Part[Key]) => void } {
  return { value: pick(image)[key], onChange: (value) => change((state) => void (pick(state)[key] = value)) };
}

