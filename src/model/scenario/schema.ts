import { Type, type Static } from 'typebox';

// A scenario file is in SI units. The bounds catch a value that was given in MA, MW or 10¹⁹ m⁻³.

export const SCENARIO_SCHEMA = 'scenario/1';
export const MAX_SCENARIO_POINTS = 500;
export const MAX_TRIANGULARITY = 0.9;

const { Optional } = Type;
const within = (minimum: number, maximum: number) => Optional(Type.Number({ minimum, maximum }));

export const boundarySchema = Type.Object({
  r: within(0.01, 100),
  z: within(-100, 100),
  a: within(0.01, 100),
  kappa: within(0.5, 4),
  delta_upper: within(-MAX_TRIANGULARITY, MAX_TRIANGULARITY),
  delta_lower: within(-MAX_TRIANGULARITY, MAX_TRIANGULARITY),
  x_points: Optional(Type.Enum(['none', 'lower', 'upper', 'both'])),
});

const shapeSchema = Type.Object({
  ...boundarySchema.properties,
  strike_inner_r: within(0.001, 100),
  strike_inner_z: within(-100, 100),
  strike_outer_r: within(0.001, 100),
  strike_outer_z: within(-100, 100),
});

export const pointSchema = Type.Object({
  time: Type.Number({ minimum: 0, maximum: 1e5 }),
  ip: within(-1e8, 1e8),
  ne_avg: within(1e16, 1e23),
  p_electrons: within(0, 1e10),
  p_ions: within(0, 1e10),
  shape: Optional(shapeSchema),
});

export const scenarioSchema = Type.Object({
  schema: Type.Enum([SCENARIO_SCHEMA]),
  twin: Type.String(),
  b_tor: Type.Number({ minimum: -100, maximum: 100 }),
  /** These fields of a simulation's input take the place of the designer's own choices. */
  settings: Optional(Type.Record(Type.String(), Type.Unknown())),
  points: Type.Array(pointSchema, { maxItems: MAX_SCENARIO_POINTS }),
});

export type ScenarioShape = Static<typeof shapeSchema>;
/** The boundary alone, with all of its parts. */
export type FullShape = Required<Static<typeof boundarySchema>>;
export type ScenarioPoint = Static<typeof pointSchema>;
export type Scenario = Static<typeof scenarioSchema>;
