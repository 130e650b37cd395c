import type { Geometry } from '../geometry.ts';
import type { Kinetics } from '../profiles.ts';

/** A heater's power density is proportional to 1 − |(ρ − peak)/halfWidth|^degree, where that is positive. */
export interface Heater {
  species: 'electrons' | 'ions';
  /** The heater's total power [W]. */
  power: number;
  peak: number;
  halfWidth: number;
  degree: number;
}

/** The settings of a step that sources read. */
export interface SourceSettings {
  heaters: readonly Heater[];
  /** The density of atoms at the boundary [m⁻³]. */
  neutralDensity: number;
}

/** What a source adds to the equations. Each array has a value for each cell. */
export interface SourceTerms {
  /** The power into the cell [W]. */
  electronHeating: Float64Array;
  ionHeating: Float64Array;
  /** The power out of the cell per eV of its new temperature [W/eV], so that cooling stops at zero. */
  electronCooling: Float64Array;
  ionCooling: Float64Array;
  /** The electrons that the cell gains [1/s]. */
  particles: Float64Array;
}

/**
 * A source or sink of heat or particles. A run reports its total power as the dataset `p_<name>`,
 * and the Graphs page shows that as `P_<NAME>`.
 */
export interface TransportSource<Name extends string = string> {
  name: Name;
  /** A gain reports the power that the plasma receives, and a loss the power that it gives up. */
  kind: 'gain' | 'loss';
  /** The title of its graph. */
  title: string;
  /** The description of its dataset. */
  description: string;
  terms(geometry: Geometry, kinetics: Kinetics, settings: SourceSettings): Partial<SourceTerms>;
}
