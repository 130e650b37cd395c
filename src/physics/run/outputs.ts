/** What a run reports. Programs read these names, so they are only ever added to. */
import type { Point } from '../../geometry/polygon.ts';
import { type SourceName, SOURCES } from '../transport/sources/registry.ts';

export interface Quantity {
  unit: string;
  description: string;
}

const quantity = (unit: string, description: string): Quantity => ({ unit, description });

export type SourcePower = `p_${SourceName}`;

/** The name under which a run reports the total power of a source. */
export const powerName = (name: SourceName): SourcePower => `p_${name}`;

const SOURCE_POWERS = Object.fromEntries(
  SOURCES.map(({ name, description }) => [powerName(name), quantity('W', description)]),
) as Record<SourcePower, Quantity>;

/** The outputs that have one number at each step. */
export const SCALARS = {
  ip: quantity('A', 'Plasma current'),
  b_tor: quantity('T', 'Vacuum toroidal field at the reference radius'),
  r_mag: quantity('m', 'Major radius of the magnetic axis'),
  z_mag: quantity('m', 'Height of the magnetic axis'),
  r_cur: quantity('m', 'Major radius of the current centroid'),
  z_cur: quantity('m', 'Height of the current centroid'),
  r_geo: quantity('m', 'Major radius of the middle of the boundary'),
  minor_radius: quantity('m', 'Minor radius'),
  kappa: quantity('1', 'Elongation'),
  delta_upper: quantity('1', 'Upper triangularity'),
  delta_lower: quantity('1', 'Lower triangularity'),
  area: quantity('m^2', 'Area of the cross-section'),
  volume: quantity('m^3', 'Plasma volume'),
  diverted: quantity('1', '1 where an X-point bounds the plasma, 0 where the limiter does'),
  psi_axis: quantity('Wb/rad', 'Poloidal flux on the magnetic axis'),
  psi_boundary: quantity('Wb/rad', 'Poloidal flux on the boundary'),
  q_axis: quantity('1', 'Safety factor on the magnetic axis'),
  q95: quantity('1', 'Safety factor at 95 % of the poloidal flux'),
  beta_p: quantity('1', 'Poloidal beta'),
  beta_n: quantity('1', 'Normalised beta, in % m T/MA'),
  li: quantity('1', 'Internal inductance li(3)'),
  v_loop: quantity('V', 'Resistive loop voltage, averaged over the current'),
  i_bootstrap: quantity('A', 'Bootstrap current'),
  i_passive: quantity('A', 'Net eddy current in the passive conductors'),
  w_thermal: quantity('J', 'Thermal energy'),
  tau_e: quantity('s', 'Thermal energy over the power conducted to the boundary'),
  p_ohmic: quantity('W', 'Ohmic heating power'),
  ...SOURCE_POWERS,
  p_rad: quantity('W', 'Radiated power'),
  p_loss: quantity('W', 'Power conducted to the boundary, with that of ELMs'),
  p_fusion: quantity('W', 'D-T fusion power, with that of the neutrons'),
  q_fusion: quantity('1', 'Fusion power over the auxiliary and ohmic power'),
  p_lh: quantity('W', 'Power that H-mode needs, by the scaling of Martin et al.'),
  h_mode: quantity('1', '1 in H-mode, 0 in L-mode'),
  h98: quantity('1', 'Confinement time over that of IPB98(y,2), with radiation counted as a loss'),
  beta_t: quantity('1', 'Toroidal beta'),
  i_driven: quantity('A', 'Current that the heaters drive'),
  te_axis: quantity('eV', 'Electron temperature on the magnetic axis'),
  ti_axis: quantity('eV', 'Ion temperature on the magnetic axis'),
  ne_avg: quantity('m^-3', 'Volume average of the electron density'),
  particle_source: quantity(
    's^-1',
    'Electrons gained by ionisation, and by holding the average density',
  ),
  particle_loss: quantity('s^-1', 'Electrons lost through the boundary'),
  b_artificial_z: quantity('T', 'Artificial vertical field that holds the axis in R'),
  b_artificial_r: quantity('T', 'Artificial radial field that holds the axis in Z'),
  v_surface: quantity('V', 'Loop voltage on the boundary'),
  ne_line: quantity(
    'm^-3',
    'Electron density, averaged along the horizontal chord through the axis',
  ),
  f_greenwald: quantity('1', 'Line-averaged density over the Greenwald density'),
  flux_consumed: quantity('Wb', 'Flux that the resistance of the plasma has taken since the start'),
  flux_imposed: quantity('Wb', 'Flux that no coil supplied, added to hold an imposed current'),
  gap_inner: quantity(
    'm',
    'Distance from the innermost point of the boundary inwards to the limiter',
  ),
  gap_outer: quantity(
    'm',
    'Distance from the outermost point of the boundary outwards to the limiter',
  ),
  gap_top: quantity('m', 'Distance from the top of the boundary upwards to the limiter'),
  gap_bottom: quantity('m', 'Distance from the bottom of the boundary downwards to the limiter'),
} satisfies Record<string, Quantity>;

/** The outputs that have a number for each radial node, against the normalised toroidal-flux radius ρ. */
export const PROFILES = {
  te: quantity('eV', 'Electron temperature'),
  ti: quantity('eV', 'Ion temperature'),
  ne: quantity('m^-3', 'Electron density'),
  ni: quantity('m^-3', 'Density of all ions'),
  zeff: quantity('1', 'Effective charge'),
  pressure: quantity('Pa', 'Thermal pressure'),
  q: quantity('1', 'Safety factor'),
  psi_n: quantity('1', 'Normalised poloidal flux'),
  j_tor: quantity('A/m^2', 'Toroidal current density'),
  j_bootstrap: quantity('A/m^2', 'Bootstrap current density'),
  j_driven: quantity('A/m^2', 'Current density that the heaters drive'),
  pprime: quantity('Pa/(Wb/rad)', 'dp/dψ'),
  ffprime: quantity('T^2 m^2/(Wb/rad)', 'F dF/dψ'),
  resistivity: quantity('ohm m', 'Neoclassical parallel resistivity'),
  chi_e: quantity('m^2/s', 'Electron heat diffusivity'),
  chi_i: quantity('m^2/s', 'Ion heat diffusivity'),
  heating_e: quantity('W/m^3', 'Power density of the electron heaters'),
  heating_i: quantity('W/m^3', 'Power density of the ion heaters'),
  f: quantity('T m', 'Poloidal current function F = R B_φ'),
} satisfies Record<string, Quantity>;

/** What feedback is to hold, by the name of the output. */
export type Targets = Partial<Record<keyof typeof SCALARS, number>>;

/** The name under which a run reports the target of an output. */
export const targetName = (name: string): string => `${name}_target`;

/** The state of a run at one step. Its arrays are its own, and every number is finite. */
export interface Snapshot {
  scalars: Record<keyof typeof SCALARS, number>;
  profiles: Record<keyof typeof PROFILES, Float64Array>;
  /** The boundary's points [m] run anticlockwise, and the first is not repeated. */
  boundary: Point[];
  /** At most two X-points lie on or just outside the boundary. The active one comes first. */
  xPoints: Point[];
  /** The inner and the outer strike point of the active X-point. A limited plasma has none. */
  strikePoints: Point[];
  /**
   * The current [A] and the voltage [V] of each circuit, positive along the plasma current, as the
   * signals are.
   */
  coilCurrents: Float64Array;
  coilVoltages: Float64Array;
  /** The readings of the flux loops [Wb] and the probes [T], in the machine's order. */
  loops: Float64Array;
  probes: Float64Array;
  /**
   * The vertical growth rate without feedback [1/s]. It is 0 for a stable
   * plasma, and null if no conductor can slow it, or the estimate failed.
   */
  growthRate: number | null;
}
