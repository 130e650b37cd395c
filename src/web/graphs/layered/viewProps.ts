import type { Scheme } from '../../../plot/colours.ts';
import type { Size } from '../../../plot/figure/figure.ts';
import type { LayeredPicture, LayerId } from '../../../plot/layered/picture.ts';

export interface ViewProps {
  picture: LayeredPicture;
  /** The layers to draw, from the bottom up. */
  visible: LayerId[];
  size: Size;
  scheme: Scheme;
  onError: (error: Error) => void;
}
