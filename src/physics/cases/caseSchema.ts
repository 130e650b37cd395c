import Type, { type Static } from 'typebox';
import { type TransportInputs, transportSchema } from './transport/transportSchema.ts';

const number = Type.Number();
const positive = Type.Number({ exclusiveMinimum: 0 });
const notNegative = Type.Number({ minimum: 0 });
const numbers = Type.Array(number);
const gridSize = Type.Integer({ minimum: 17, maximum: 257 });
const point = Type.Tuple([notNegative, number]);

/** A filament is [r, z, dr, dz, turns]. */
const filament = Type.Tuple([positive, number, notNegative, notNegative, number]);
const coil = {
  name: Type.Optional(Type.String()),
  current: number,
  filaments: Type.Array(filament, { minItems: 1, maxItems: 10_000 }),
};
const loops = <Fields extends Type.TProperties>(fields: Fields) =>
  Type.Array(Type.Object(fields), { maxItems: 1000 });

const formula = { alpha_m: positive, alpha_n: notNegative, r0: positive };
export const profileSchemas = {
  paxis_ip: Type.Object({ kind: Type.Literal('paxis_ip'), p_axis: notNegative, ...formula }),
  beta0_ip: Type.Object({ kind: Type.Literal('beta0_ip'), beta0: number, ...formula }),
  table: Type.Object({
    kind: Type.Literal('table'),
    psi_n: Type.Array(Type.Number({ minimum: 0, maximum: 1 }), { minItems: 2 }),
    pprime: numbers,
    ffprime: numbers,
  }),
};
export type CaseProfile = Static<(typeof profileSchemas)[keyof typeof profileSchemas]>;

const equilibrium = {
  grid: Type.Object({
    r_min: positive,
    r_max: positive,
    z_min: number,
    z_max: number,
    nr: gridSize,
    nz: gridSize,
  }),
  limiter: Type.Array(point, { minItems: 3, maxItems: 10_000 }),
  ip: number,
  r_bt: number,
  // Only the kind is checked here, so that a fault is reported against that kind's own fields.
  profile: Type.Unsafe<CaseProfile>(Type.Object({ kind: Type.Enum(Object.keys(profileSchemas)) })),
  axis_hint: point,
};

const resistiveLoops = loops({ ...coil, current: Type.Optional(number), resistance: positive });

export const inputSchemas = {
  'static-equilibrium/1': Type.Object({
    ...equilibrium,
    circuits: loops(coil),
    passives: Type.Optional(loops(coil)),
  }),
  'evolutive-equilibrium/1': Type.Object({
    ...equilibrium,
    circuits: loops({ ...coil, resistance: notNegative }),
    passives: loops({ ...coil, resistance: notNegative }),
    plasma_resistivity: notNegative,
    dt: positive,
    voltages: Type.Array(numbers, { minItems: 1, maxItems: 30_000 }),
    p_axis: Type.Optional(Type.Array(notNegative)),
  }),
  'vacuum-circuits/1': Type.Object({
    circuits: resistiveLoops,
    passives: resistiveLoops,
    step_voltages: numbers,
  }),
  'transport/1': transportSchema,
};

export type StaticInputs = Static<(typeof inputSchemas)['static-equilibrium/1']>;
export type EvolutiveInputs = Static<(typeof inputSchemas)['evolutive-equilibrium/1']>;
export type VacuumInputs = Static<(typeof inputSchemas)['vacuum-circuits/1']>;

export type Case =
  | { schema: 'static-equilibrium/1'; inputs: StaticInputs }
  | { schema: 'evolutive-equilibrium/1'; inputs: EvolutiveInputs }
  | { schema: 'vacuum-circuits/1'; inputs: VacuumInputs }
  | { schema: 'transport/1'; inputs: TransportInputs };
