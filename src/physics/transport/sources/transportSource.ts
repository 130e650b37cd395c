import type { SampledProfiles } from '../faceProfiles.ts';
import type { TransportGeometry } from '../transportGeometry.ts';

/** A heater's power density is proportional to 1 − |(ρ − peak)/halfWidth|^degree, where that is positive. */
export interface Heater {
  species: 'electrons' | 'ions';
  /** The heater's total power [W]. */
  power: number;
  peak: number;
  halfWidth: number;
  degree: number;
  /** The dimensionless efficiency ζ with which it drives current along Ip. */
  efficiency?: number;
}

/** The settings of a step that sources read. */
export interface SourceSettings {
  heaters: readonly Heater[];
  /** The density of atoms at the boundary [m⁻³]. */
  neutralDensity: number;
  /** The share of cyclotron radiation that the wall sends back. With 1, none is lost. */
  wallReflection: number;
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
  /** The current that is driven through the cell, ⟨J·B⟩ ΔV/(2πF) [A]. */
  current: Float64Array;
}

/**
 * A source or sink of heat or particles. A run reports its total power as the dataset `p_<name>`,
 * and the Graphs page shows that as `P_<NAME>`.
 */
export interface TransportSource<Name extends string = string> {
  name: Name;
  /**
   * A gain reports the power that the plasma receives, and the others the power that it gives up.
   * Radiation also counts towards `p_rad`.
   */
  kind: 'gain' | 'loss' | 'radiation';
  /** The title of its graph. */
  title: string;
  /** The description of its dataset. */
  description: string;
  terms(
    geometry: TransportGeometry,
    profiles: SampledProfiles,
    settings: SourceSettings,
  ): Partial<SourceTerms>;
}

/** Turns the power that each cell radiates [W] into its cooling term, in place. */
export function electronCooling(power: Float64Array, te: Float64Array): Partial<SourceTerms> {
  for (let k = 0; k < power.length; k++) power[k] /= te[k];
  return { electronCooling: power };
}
