import Type, { type Static, type TSchema } from 'typebox';

/** A case has at most this many cells, points of a table, and output times. */
const MAX_POINTS = 2000;

const number = Type.Number();
const positive = Type.Number({ exclusiveMinimum: 0 });
const notNegative = Type.Number({ minimum: 0 });
const fraction = Type.Number({ minimum: 0, maximum: 1 });
const flag = Type.Boolean();
const list = <Item extends TSchema>(item: Item, minItems = 1) =>
  Type.Array(item, { minItems, maxItems: MAX_POINTS });

/** A value that changes in time is linear between its points, and constant beyond them. */
export type Waveform = number | { time: number[]; value: number[] };

// With `if`, a fault is reported against the one form that was meant.
const varying = (value: Type.TNumber) =>
  Type.Unsafe<Waveform>({
    if: { type: 'object' },
    else: value,
    // oxlint-disable-next-line unicorn/no-thenable -- This is a keyword of JSON Schema.
    then: Type.Object({ time: list(number), value: list(value) }),
  });
const orNull = <Schema extends TSchema>(schema: Schema) =>
  Type.Optional(Type.Unsafe<Static<Schema> | null>({ if: { type: 'null' }, else: schema }));
const shares = <Name extends string>(names: readonly Name[]) =>
  Type.Unsafe<Partial<Record<Name, Waveform>>>({
    type: 'object',
    minProperties: 1,
    propertyNames: { enum: names },
    additionalProperties: varying(fraction),
  });

const bounds = {
  chi_min: varying(notNegative),
  chi_max: varying(positive),
  D_min: varying(notNegative),
  D_max: varying(positive),
};

export const modelSchemas = {
  'bohm-gyrobohm': Type.Object({
    model: Type.Literal('bohm-gyrobohm'),
    electron_bohm: varying(notNegative),
    electron_gyrobohm: varying(notNegative),
    ion_bohm: varying(notNegative),
    ion_gyrobohm: varying(notNegative),
    D_axis: varying(notNegative),
    D_edge: varying(notNegative),
    V_over_D: varying(number),
    ...bounds,
  }),
  'critical-gradient': Type.Object({
    model: Type.Literal('critical-gradient'),
    stiffness: varying(notNegative),
    exponent: varying(positive),
    chi_i_over_chi_e: varying(positive),
    chi_i_over_D: varying(positive),
    RV_over_D: varying(number),
    ...bounds,
  }),
  constant: Type.Object({
    model: Type.Literal('constant'),
    chi_e: varying(notNegative),
    chi_i: varying(notNegative),
    D: varying(notNegative),
    V: varying(number),
    ...bounds,
  }),
};
export type CaseModel = Static<(typeof modelSchemas)[keyof typeof modelSchemas]>;

const deposit = { total: varying(notNegative), shape: list(notNegative) };
export const sourceSchemas = {
  heat: Type.Object({
    kind: Type.Literal('heat'),
    ...deposit,
    electron_fraction: varying(fraction),
  }),
  ec: Type.Object({ kind: Type.Literal('ec'), ...deposit, efficiency: varying(number) }),
  particles: Type.Object({ kind: Type.Literal('particles'), ...deposit }),
  current: Type.Object({ kind: Type.Literal('current'), ...deposit, total: varying(number) }),
};
export type CaseSource = Static<(typeof sourceSchemas)[keyof typeof sourceSchemas]>;

export const CASE_IMPURITIES = ['He', 'He4', 'Be', 'C', 'N', 'Ne', 'Ar', 'W'] as const;
const kinetic = { Te: varying(positive), Ti: varying(positive), ne: varying(positive) };

export const transportSchema = Type.Object({
  geometry: Type.Object({
    R0: positive,
    a: positive,
    B0: positive,
    toroidal_flux: positive,
    q_factor: positive,
    rho: list(fraction, 2),
    dV_drho: list(notNegative),
    grad_rho: list(positive),
    grad_rho2: list(positive),
    current_metric: list(notNegative),
    F: list(positive),
    R_in: list(positive),
    R_out: list(positive),
    elongation: list(positive),
    triangularity: list(Type.Number({ minimum: -1, maximum: 1 })),
  }),
  grid: Type.Object({ cells: list(fraction, 4), faces: list(fraction) }),
  evolve: Type.Object({ Te: flag, Ti: flag, ne: flag, psi: flag }),
  composition: Type.Object({
    main_ions: shares(['H', 'D', 'T']),
    impurities: shares(CASE_IMPURITIES),
    Zeff: varying(Type.Number({ minimum: 1 })),
    impurity_charge: orNull(varying(Type.Number({ exclusiveMinimum: 1 }))),
  }),
  initial: Type.Object({
    Te: list(positive),
    Ti: list(positive),
    ne: list(positive),
    psi: list(number),
    enclosed_current: list(number),
  }),
  boundary: Type.Object({ ...kinetic, Ip: varying(positive) }),
  pedestal: orNull(
    Type.Object({
      rho: varying(Type.Number({ exclusiveMinimum: 0, exclusiveMaximum: 1 })),
      ...kinetic,
    }),
  ),
  // Only the kinds are checked here, so that a fault is reported against that kind's own fields.
  transport: Type.Unsafe<CaseModel>(Type.Object({ model: Type.Enum(Object.keys(modelSchemas)) })),
  sources: Type.Array(
    Type.Unsafe<CaseSource>(Type.Object({ kind: Type.Enum(Object.keys(sourceSchemas)) })),
    { maxItems: 100 },
  ),
  physics: Type.Object({
    resistivity_multiplier: varying(positive),
    bootstrap: flag,
    exchange: flag,
    ohmic: flag,
    fusion: flag,
    bremsstrahlung: flag,
    impurity_radiation: flag,
    cyclotron: orNull(Type.Object({ wall_reflection: varying(fraction) })),
  }),
  time: Type.Object({
    end: notNegative,
    output_times: list(notNegative, 0),
    reference_dt: orNull(positive),
    reference_times: orNull(Type.Array(notNegative, { maxItems: 100_000 })),
  }),
});

export type TransportInputs = Static<typeof transportSchema>;
