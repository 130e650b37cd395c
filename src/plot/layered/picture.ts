/** What the layered view asks the plot worker for, and the geometry that it gets. */
import type { Interval } from '../../model/graphs/arrays.ts';
import type { CardSpec, Failure, Source, Timeline } from '../card/request.ts';
import type { Quantity } from '../scene.ts';

/** From the bottom of the picture to its top. */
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
  /** Of the map. */
  spec: CardSpec;
  /** By the keys of `COMPANION_GRAPHS`. */
  companions: Record<string, Source[]>;
  /** Values of ψ_N = (ψ − ψ_axis) / (ψ_boundary − ψ_axis); even steps of the map itself if left out. */
  normalisedLevels?: number[];
  solid: boolean;
}

export interface Feature {
  layer: LayerId;
  /** What a pointer over it is told. */
  label: string;
  /** Set where the layer's own colour does not apply. */
  colour?: string;
  /** R, Z pairs [m]: one point, or a line that is closed if it ends where it starts. */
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
  /** What runs across and upwards. */
  axes: { r: Quantity; z: Quantity };
  /** Both axes are lengths. Any other map, such as a spectrogram, has no machine around it and no one scale. */
  isCrossSection: boolean;
  timeline: Timeline;
  /** Of the contours' colours, if they have several. */
  key?: { label: string; colours: string[]; from: string; to: string };
  remarks: string[];
  failures: Failure[];
}
