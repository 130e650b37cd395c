import type { RadialGrid } from './radialGrid.ts';

/** The flux surfaces that are the faces of the cells, from the axis to the boundary. */
export interface FaceGeometry {
  /** Half of the surface's width in R [m]. */
  radius: Float64Array;
  /** The inverse aspect ratio. */
  epsilon: Float64Array;
  triangularity: Float64Array;
  /** The surface's area [m²]. */
  area: Float64Array;
  /** The safety factor times the enclosed current [A], which depends on the shape alone. */
  qTimesCurrent: Float64Array;
}

/** What the radial equations need to know of the flux surfaces. */
export interface TransportGeometry extends RadialGrid {
  /** The size of each node's cell: its volume [m³], its area [m²], and ∫ dA/R [m]. */
  volume: Float64Array;
  area: Float64Array;
  areaOverR: Float64Array;
  /** These are on the nodes: a surface's half-width r [m], F [T m], and its cross-section over πr². */
  radius: Float64Array;
  f: Float64Array;
  elongation: Float64Array;
  /**
   * ⟨|∇V|²⟩/ΔV on each inner face [m]. Multiplied by a diffusivity and a difference, it gives a
   * flow.
   */
  conductance: Float64Array;
  /** The poloidal flux between the two nodes of each inner face, per ampere enclosed [H]. */
  inductance: Float64Array;
  faces: FaceGeometry;
  /** The radii of the whole plasma [m]. */
  majorRadius: number;
  minorRadius: number;
  /** The vacuum field at the major radius [T]. */
  field: number;
  /** The toroidal flux inside the boundary [Wb]. */
  toroidalFlux: number;
  q95: number;
  /** Whether an X-point bounds the plasma. */
  diverted: boolean;
}
