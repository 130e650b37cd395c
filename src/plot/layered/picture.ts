/** These are the layered view's request to the plot worker, and the geometry that comes back. */
import type { Interval } from '../../model/graphs/arrays.ts';
import type { CardSpec, Failure, PlottedFile, Timeline } from '../card/request.ts';
import type { Quantity } from '../scene.ts';

/** The layers are listed from the bottom of the picture to its top. */
export const LAYER_NAMES = {
  contours: 'Contours',
  vessel: 'Vessel',
  coils: 'Coils',
  limiter: 'Limiter',
  separatrix: 'Separatrix',
  boundary: 'Plasma boundary',
  axis: 'Magnetic axis',
  xPoints: 'X-points',
} as const;
export type LayerId = keyof typeof LAYER_NAMES;

/** The graphs that supply outlines and points. */
export const OUTLINE_GRAPHS = {
  TCV: 'vessel',
  TCC: 'coils',
  TCL: 'limiter',
  PBP: 'boundary',
  MCE: 'axis',
  XP1PE: 'xPoints',
  XP2PE: 'xPoints',
} as const satisfies Record<string, LayerId>;

export const COMPANION_GRAPHS = [...Object.keys(OUTLINE_GRAPHS), 'PSI_AXIS', 'PSI_BOUNDARY'];

export interface LayeredRequest {
  /** The card of the map that the view was opened from. */
  spec: CardSpec;
  /** The files of each companion graph, by the keys in `COMPANION_GRAPHS`. */
  companions: Record<string, PlottedFile[]>;
  /**
   * The contour levels in ψ_N = (ψ − ψ_axis) / (ψ_boundary − ψ_axis). Without them, the levels are
   * even steps of the map's values.
   */
  normalisedLevels?: number[];
  solid: boolean;
}

export interface Feature {
  layer: LayerId;
  /** The text of the feature's tooltip. */
  label: string;
  /** This colour replaces that of the feature's layer. */
  colour?: string;
  /** The R, Z pairs [m] of one point, or of a line. A line is closed if it ends where it starts. */
  points: number[];
}

/** A surface of revolution, with X and Y in the midplane [m]. */
export interface Solid extends Omit<Feature, 'points'> {
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
}

export interface LayeredPicture {
  features: Feature[];
  solids: Solid[];
  bounds: { r: Interval; z: Interval };
  /** The quantities on the horizontal and the vertical axis. */
  axes: { r: Quantity; z: Quantity };
  /** Both axes are lengths. Any other map, such as a spectrogram, has no machine around it and no one scale. */
  isCrossSection: boolean;
  timeline: Timeline;
  /** The key to the contours' colours, if they have several. */
  key?: { label: string; colours: string[]; from: string; to: string };
  remarks: string[];
  failures: Failure[];
}
