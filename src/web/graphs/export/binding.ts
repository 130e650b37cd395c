import type { ImageSettings } from '../../../model/graphs/settings.ts';
import type { ImageDefaults, ImageTexts } from '../../../plot/export/image.ts';
import type { ChangeImage } from './useImagePresets.ts';

export interface ImageTabProps {
  image: ImageSettings;
  change: ChangeImage;
  texts: ImageTexts;
  onTexts: (texts: ImageTexts) => void;
  defaults?: ImageDefaults;
}

type Binder<Part> = <Key extends keyof Part>(
  key: Key,
) => { value: Part[Key]; onChange: (value: Part[Key]) => void };

/** Gives the props of an input for each field of the part of the settings that `pick` finds. */
export function fieldsOf<Part>(
  { image, change }: ImageTabProps,
  pick: (state: ImageSettings) => Part,
): Binder<Part> {
  return (key) => ({
    value: pick(image)[key],
    onChange: (value) => change((state) => void (pick(state)[key] = value)),
  });
}
