export interface FieldNote {
  label: string;
  /** The field's unit, which is empty for a pure number. */
  unit: string;
  comment: string;
}

const numbered = <Prefix extends string>(prefix: Prefix) =>
  ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10] as const).map((k) => `${prefix}${k}` as const);

export const ELECTRON_HEATERS = numbered('ech');
export const ION_HEATERS = numbered('inj');
export const HEATERS = [...ELECTRON_HEATERS, ...ION_HEATERS];
/** The four values of a heater, in order. */
export const HEATER_VALUES = [
  'Power (MW)',
  'Peak position ρ',
  'Half-width Δρ',
  'Polynomial degree',
];

export const AVERAGE_PARAMETERS = [
  'bt_evolution',
  'ip_evolution',
  'n0_bndry',
  'ne_avg',
  'r_evolution',
  'z_evolution',
] as const;
/** The shape is controlled once all of these are in force. */
export const REQUIRED_SHAPE_TARGETS = ['r_target', 'z_target', 'a_target', 'kappa_target'] as const;
export const SHAPE_TARGETS = [
  ...REQUIRED_SHAPE_TARGETS,
  'delta_upper_target',
  'delta_lower_target',
  'x_upper_target',
  'x_lower_target',
  'strike_inner_r_target',
  'strike_inner_z_target',
  'strike_outer_r_target',
  'strike_outer_z_target',
] as const;
export const TARGETS = ['ip_target', ...SHAPE_TARGETS] as const;
export const EXTERNAL_PROFILES = [
  'ne_profile',
  'nz_profile',
  'te_profile',
  'ti_profile',
  'zeff_profile',
] as const;

/** The editor's blocks. A submitted step has their fields at its top level. */
export const STEP_BLOCKS = {
  heating: HEATERS,
  average_parameters: AVERAGE_PARAMETERS,
  targets: TARGETS,
  external_profiles: ['external_profile_norm_coords', ...EXTERNAL_PROFILES],
} as const;

export type Heater = (typeof HEATERS)[number];
export type AverageParameter = (typeof AVERAGE_PARAMETERS)[number];
export type ExternalProfile = (typeof EXTERNAL_PROFILES)[number];
export type StepField =
  | 'step'
  | 'signals'
  | 'external_profile_norm_coords'
  | Heater
  | AverageParameter
  | (typeof TARGETS)[number]
  | ExternalProfile;

const heaterNote = (name: Heater): FieldNote => ({
  label: name.toUpperCase(),
  unit: '',
  comment: `Heats the ${name.startsWith('ech') ? 'electrons' : 'ions'}: [power in MW, peak ρ, half-width, degree]. The power is spread as 1 − |(ρ − peak)/half-width|^degree.`,
});

export const STEP_FIELDS: Record<StepField, FieldNote> = {
  step: {
    label: 'Step',
    unit: '',
    comment:
      'Step 0 is the starting equilibrium. Values are interpolated between the steps that define them, and hold after the last.',
  },
  signals: {
    label: 'Signals',
    unit: 'A·turns',
    comment:
      'One value for each circuit: ampere-turns, positive along the plasma current, or volts in control_mode 1. The volts of step 0 set the starting currents, as V/R.',
  },
  ...(Object.fromEntries(HEATERS.map((name) => [name, heaterNote(name)])) as Record<
    Heater,
    FieldNote
  >),
  bt_evolution: {
    label: 'Toroidal field',
    unit: 'T',
    comment: 'Vacuum toroidal field at R = center, in place of b_tor [T].',
  },
  ip_evolution: {
    label: 'Plasma current',
    unit: 'MA',
    comment: 'Imposes the plasma current [MA].',
  },
  n0_bndry: {
    label: 'Edge neutral density',
    unit: '10¹⁴ m⁻³',
    comment: 'Density of neutral atoms at the boundary, which fuel and cool the plasma [1e14 m⁻³].',
  },
  ne_avg: {
    label: 'Average density',
    unit: '10¹⁹ m⁻³',
    comment: 'Imposes the volume average of the electron density [1e19 m⁻³].',
  },
  r_evolution: {
    label: 'Radial position',
    unit: 'm',
    comment:
      'Moves the reference of the radial feedback. Without that feedback, an artificial field holds the axis here [m].',
  },
  z_evolution: {
    label: 'Vertical position',
    unit: 'm',
    comment:
      'Moves the reference of the vertical feedback. Without that feedback, an artificial field holds the axis here [m].',
  },
  ip_target: {
    label: 'Target current',
    unit: 'MA',
    comment: 'Plasma current that feedback holds by correcting the signals [MA].',
  },
  r_target: {
    label: 'Major radius',
    unit: 'm',
    comment: 'Major radius of the middle of the boundary that feedback holds [m].',
  },
  z_target: {
    label: 'Height',
    unit: 'm',
    comment: 'Height of the middle of the target boundary [m].',
  },
  a_target: {
    label: 'Minor radius',
    unit: 'm',
    comment: 'Minor radius of the target boundary [m].',
  },
  kappa_target: { label: 'Elongation', unit: '', comment: 'Elongation of the target boundary.' },
  delta_upper_target: {
    label: 'Upper triangularity',
    unit: '',
    comment: 'Upper triangularity of the target boundary. If absent, 0.',
  },
  delta_lower_target: {
    label: 'Lower triangularity',
    unit: '',
    comment: 'Lower triangularity of the target boundary. If absent, 0.',
  },
  x_upper_target: {
    label: 'Upper X-point',
    unit: '',
    comment: 'From 0 for a round top of the target boundary to 1 for an X-point. If absent, 0.',
  },
  x_lower_target: {
    label: 'Lower X-point',
    unit: '',
    comment: 'From 0 for a round bottom of the target boundary to 1 for an X-point. If absent, 0.',
  },
  strike_inner_r_target: {
    label: 'Inner strike point R',
    unit: 'm',
    comment:
      'Major radius at which the inner leg of the target’s X-point is to meet the limiter [m]. If absent, it is free.',
  },
  strike_inner_z_target: {
    label: 'Inner strike point Z',
    unit: 'm',
    comment:
      'Height at which the inner leg of the target’s X-point is to meet the limiter [m]. If absent, it is free.',
  },
  strike_outer_r_target: {
    label: 'Outer strike point R',
    unit: 'm',
    comment:
      'Major radius at which the outer leg of the target’s X-point is to meet the limiter [m]. If absent, it is free.',
  },
  strike_outer_z_target: {
    label: 'Outer strike point Z',
    unit: 'm',
    comment:
      'Height at which the outer leg of the target’s X-point is to meet the limiter [m]. If absent, it is free.',
  },
  external_profile_norm_coords: {
    label: 'Profile coordinates ρ',
    unit: '',
    comment:
      'Normalised toroidal-flux radius of each point of the external profiles, rising from 0 to 1. Without it the points are evenly spaced.',
  },
  ne_profile: {
    label: 'Electron density',
    unit: '10¹⁹ m⁻³',
    comment: 'Imposes the electron density in kinetics_mode 4 [1e19 m⁻³].',
  },
  nz_profile: {
    label: 'Impurity density',
    unit: '10¹⁹ m⁻³',
    comment: 'Density of all impurity ions, which then sets Zeff [1e19 m⁻³].',
  },
  te_profile: {
    label: 'Electron temperature',
    unit: 'eV',
    comment: 'Imposes the electron temperature in kinetics_mode 4 [eV].',
  },
  ti_profile: {
    label: 'Ion temperature',
    unit: 'eV',
    comment: 'Imposes the ion temperature in kinetics_mode 4 [eV].',
  },
  zeff_profile: {
    label: 'Effective charge',
    unit: '',
    comment: 'Replaces zeff_axis and zeff_bndry.',
  },
};
